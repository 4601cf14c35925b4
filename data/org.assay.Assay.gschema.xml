<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="assay">
  <schema id="org.assay.Assay" path="/org/assay/Assay/">
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the trials opened last, newest first</summary>
    </key>
    <key name="open-trials" type="a(sdbs)">
      <default>[]</default>
      <summary>The trials that were left open</summary>
      <description>Each has its URI, its processor speed in hertz or 0, whether it is selected, and its side of the comparison: a, b or nothing.</description>
    </key>
    <key name="open-page" type="s">
      <default>"overview"</default>
      <summary>The page that was left open, as the action “page” names it</summary>
    </key>
    <key name="last-speed" type="d">
      <default>0</default>
      <summary>The processor speed entered last, in hertz; 0 for none</summary>
    </key>
    <key name="record-stacks" type="b">
      <default>true</default>
      <summary>Whether the window samples call stacks when it records</summary>
    </key>
    <key name="record-rate" type="d">
      <range min="10" max="10000"/>
      <default>997</default>
      <summary>How many call stacks it samples in a second of each thread’s work</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Whether the window is light, dark or follows the system</summary>
    </key>
    <key name="time-unit" type="s">
      <choices>
        <choice value="automatic"/>
        <choice value="s"/>
        <choice value="ms"/>
        <choice value="us"/>
        <choice value="ns"/>
      </choices>
      <default>"automatic"</default>
      <summary>The unit in which the window shows times</summary>
    </key>
    <key name="source-moves" type="a(say)">
      <default>[]</default>
      <summary>Where source files were located, newest first</summary>
      <description>Each has the start of paths as trials have them, and what takes its place.</description>
    </key>
    <key name="window-width" type="i">
      <default>1240</default>
      <summary>The width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>The height of the window</summary>
    </key>
  </schema>
</schemalist>
