"""Several networks at once: which window a file opens in, and the list of windows."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from bnstudio.formats.examples import Example
from bnstudio.gui.files.files import holds_cases
from bnstudio.gui.shell.actions import fill_choices
from bnstudio.gui.widgets.basic import menu_text
from bnstudio.gui.widgets.typed_text import finish_typing
from bnstudio.gui.widgets.wide_panel import WidePanel

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


def choose_and_open(window: "MainWindow") -> None:
    if path := window.files.choose_file():
        open_path(window, path)


def open_path(window: "MainWindow", path: Path) -> None:
    """A file that is open already is shown where it is, and read again only in that window."""
    holder = next((w for w in (window, *window.all()) if _holds(w, path)), None)
    if holder is window or holds_cases(path):
        window.files.open_path(path)
    elif holder:
        bring_forward(holder)
    else:
        with_room(window).files.open_path(path)


def open_example(window: "MainWindow", example: Example) -> None:
    with_room(window).files.open_example(example)


def with_room(window: "MainWindow") -> "MainWindow":
    """This window if it is blank or its example has only new evidence; or else a new one."""
    finish_typing(window)
    document = window.document
    used = document.source.path or document.modified or document.history.canRedo()
    if not (used or window.files.lane.busy):
        return window
    new = window.open_another()
    for panel, same in zip(_wide_panels(window), _wide_panels(new)):
        if panel.shown:
            same.show(panel.tabs.title)
    return new


def bring_forward(window: "MainWindow") -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def go_to_next(window: "MainWindow") -> None:
    windows = window.all()
    bring_forward(windows[(windows.index(window) + 1) % len(windows)])


def fill_windows(window: "MainWindow", menu: QMenu) -> None:
    window.commands.fill(menu, ["new window", "next window", ""])
    titles = {}
    for number, each in enumerate(window.all(), 1):
        title, path, _ = each.document.source
        titles[each] = (
            f"{'&' * (number < 10)}{number}  {menu_text(title)}{'*' * each.document.modified}"
            + (f"  —  {menu_text(path.parent.name)}" if path else "")
        )
    fill_choices(menu, titles, window, bring_forward)


def _wide_panels(window: "MainWindow") -> list[WidePanel[Any]]:
    return [window.classroom, window.analysis, window.data]


def _holds(window: "MainWindow", path: Path) -> bool:
    own = window.document.source.path
    return own is not None and own.resolve() == path.resolve()
