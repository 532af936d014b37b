"""Brings the Data panel into the window when it is first asked for."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bnstudio.gui.actions import Command

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

MENU: list[str] = []


class Data(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    def commands(self) -> dict[str, Command]:
        return {}

    def open_path(self, path: Path) -> None:
        raise NotImplementedError
