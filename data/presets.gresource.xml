<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/assay/Assay">
    <file>presets.ini</file>
  </gresource>
</gresources>
