<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/assay/Assay/rules">
    <file>comparisons.drl</file>
    <file>counters.drl</file>
    <file>devices.drl</file>
    <file>hot-spots.drl</file>
    <file>measurement.drl</file>
    <file>parallel.drl</file>
    <file>samples.drl</file>
    <file>threads.drl</file>
    <file>traces.drl</file>
    <file>waits.drl</file>
  </gresource>
</gresources>
