import sys

from PySide6.QtCore import QObject

from bnstudio.gui.shell import preloading


def test_preloading_loads_the_last_module_and_then_stops(qtbot):
    owner = QObject()
    timer = preloading.preload(owner)
    qtbot.waitUntil(lambda: not timer.isActive())
    assert "bnstudio.gui.classroom.solution_page" in sys.modules
