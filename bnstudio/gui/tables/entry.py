"""The commands of the Table menu."""

from typing import TYPE_CHECKING

from bnstudio.gui.actions import Command

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

MENU: list[str] = []


def table_commands(window: "MainWindow") -> dict[str, Command]:
    return {}
