import sys

from PySide6.QtCore import QObject

from bnstudio.gui.shell import preloading


def test_preloading_loads_every_module_and_then_stops(qtbot):
    owner = QObject()
    timer = preloading.preload(owner)
    qtbot.waitUntil(lambda: not timer.isActive(), timeout=20_000)
    assert {f"bnstudio.{name}" for name in preloading.MODULES} <= sys.modules.keys()
