"""Loads what the first window did without, a little at a time, so that no first use must wait."""

import inspect
from collections.abc import Iterator

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

_MILLISECONDS_BETWEEN_STEPS = 30


def preload(parent: QObject) -> QTimer:
    """On the window's thread, since PySide builds its classes as they are named."""
    timer, steps = QTimer(parent), _steps()
    timer.timeout.connect(lambda: None if next(steps, None) else timer.stop())
    timer.start(_MILLISECONDS_BETWEEN_STEPS)
    return timer


def _steps() -> Iterator[object]:
    from bnstudio.gui.shell.wheel import WheelSafeStyle

    QtWidgets.QApplication.setStyle(style := WheelSafeStyle("Fusion"))
    yield style
    # pyqtgraph names every class of these, which is a third of its time.
    yield from map(inspect.getmembers, (QtCore, QtGui, QtWidgets))
    from bnstudio.gui.jobs import live_solver

    yield live_solver
    from bnstudio.gui.node_editor import panel

    yield panel
    from bnstudio.gui.side_panels import plots
    from bnstudio.inference import cost

    yield plots, cost
    from bnstudio.gui.analysis import scenarios_page, sensitivity_page, why_page

    yield scenarios_page, sensitivity_page, why_page
    from bnstudio.gui.data.pages import cases_page

    yield cases_page
    from bnstudio.gui.classroom import independence_page

    yield independence_page
    from bnstudio.gui.classroom import practice_page, solution_page

    yield practice_page, solution_page
