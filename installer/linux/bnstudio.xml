<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bnjson">
    <comment>BN Studio network</comment>
    <sub-class-of type="application/json"/>
    <icon name="bnstudio"/>
    <glob pattern="*.bnjson"/>
  </mime-type>
</mime-info>
