"""Loads what the first window did without, a little at a time, so that no first use must wait."""

import inspect
from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

_MILLISECONDS_BETWEEN_STEPS = 30

MODULES = (
    "gui.jobs.live_solver",
    "gui.node_editor.panel",
    "gui.side_panels.plots",
    "inference.cost",
    "gui.analysis.scenarios_page",
    "gui.data.pages.cases_page",
    "gui.classroom.independence_page",
    "gui.classroom.practice_page",
    "gui.classroom.solution_page",
)


def preload(parent: QObject) -> QTimer:
    """On the window's thread, since PySide builds its classes as they are named."""
    timer, steps = QTimer(parent), _steps()
    timer.timeout.connect(lambda: None if next(steps, None) else timer.stop())
    timer.start(_MILLISECONDS_BETWEEN_STEPS)
    return timer


def _steps() -> Iterator[object]:
    # pyqtgraph names every class of these, which is a third of its time.
    yield from map(inspect.getmembers, (QtCore, QtGui, QtWidgets))
    yield from (import_module(f"bnstudio.{name}") for name in MODULES)
