"""Runs first in the Linux bundle, and points Qt at the bundle's plug-ins and spare font."""

import os
import sys

_bundle = vars(sys)["_MEIPASS"]
os.environ["QT_PLUGIN_PATH"] = f"{_bundle}/PySide6/Qt/plugins"
os.environ.setdefault("FONTCONFIG_FILE", f"{_bundle}/bnstudio/spare/fonts.conf")
