<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/assay/Assay">
    <file>chart-view.ui</file>
    <file>compare-page.ui</file>
    <file>counters-page.ui</file>
    <file>derive-dialog.ui</file>
    <file>details.ui</file>
    <file>differences-page.ui</file>
    <file>events-page.ui</file>
    <file>explanation-page.ui</file>
    <file>model-dialog.ui</file>
    <file>png-dialog.ui</file>
    <file>power-page.ui</file>
    <file>query-bar.ui</file>
    <file>runs-popover.ui</file>
    <file>sidebar.ui</file>
    <file>speed-dialog.ui</file>
    <file>speed-entry.ui</file>
    <file>table-view.ui</file>
    <file>trial-row.ui</file>
    <file>user-events-page.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
