<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/assay/Assay/icons/scalable/apps">
    <file>org.assay.Assay.svg</file>
  </gresource>
  <gresource prefix="/org/assay/Assay/icons/scalable/actions">
    <file>assay-compare-symbolic.svg</file>
    <file>assay-counters-symbolic.svg</file>
    <file>assay-events-symbolic.svg</file>
    <file>assay-formula-symbolic.svg</file>
    <file>assay-overview-symbolic.svg</file>
    <file>assay-study-symbolic.svg</file>
    <file>assay-source-symbolic.svg</file>
    <file>assay-swap-symbolic.svg</file>
    <file>assay-threads-symbolic.svg</file>
    <file>assay-timeline-symbolic.svg</file>
  </gresource>
</gresources>
