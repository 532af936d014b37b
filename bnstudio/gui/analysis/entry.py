"""Brings the Analysis panel into the window when it is first asked for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bnstudio.gui.actions import Command

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

MENU: list[str] = []


class Analysis(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    def commands(self) -> dict[str, Command]:
        return {}
