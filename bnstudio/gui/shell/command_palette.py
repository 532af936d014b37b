"""Finds any entry of any menu by a few of its letters, and runs it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from bnstudio.gui.widgets.basic import Field, named
from bnstudio.gui.widgets.layouts import column
from bnstudio.gui.widgets.searching import searchable

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Entry(NamedTuple):
    menus: str
    text: str
    keys: str
    action: QAction


def entries_of(holder: QWidget, above: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Of a menu bar or a menu. A submenu that is filled as it opens is filled now."""
    for action in holder.actions():
        text, _, keys = re.sub("&(.)", r"\1", action.text()).partition("\t")
        if isinstance(menu := action.menu(), QMenu):
            menu.aboutToShow.emit()
            yield from entries_of(menu, (*above, text))
        elif action.isVisible() and not action.isSeparator():
            keys = keys or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield Entry(" › ".join(above), text, keys, action)


def run_command(window: QMainWindow) -> None:
    palette = CommandPalette(window)
    chosen = palette.chosen if palette.exec() else None
    palette.deleteLater()
    if chosen:
        chosen.trigger()


class CommandPalette(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Command Palette")
        self._entries = list({e.action: e for e in entries_of(window.menuBar())}.values())
        self.search = Field("Find a command", "Type a few letters of any command")
        self.list = named(QTreeWidget(columnCount=3), "Commands")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setResizeContentsPrecision(-1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.search, self.list, margin=8))
        self.resize(640, 400)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._run)
        self.search.take_key = self._take_key
        self.list.itemClicked.connect(self._run)
        self._filter("")

    @property
    def chosen(self) -> QAction | None:
        row = self.list.currentIndex().row()
        return self._found[row].action if row >= 0 and self._found[row].action.isEnabled() else None

    def _take_key(self, event: QKeyEvent) -> bool:
        if for_the_list := event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
            event.accept()
        return for_the_list

    def _run(self) -> None:
        if self.chosen:
            self.accept()

    def _filter(self, typed: str) -> None:
        """Those that can be run come first, and of those the ones whose own words fit best."""
        words = searchable(typed).split()

        def rank(entry: Entry) -> tuple[bool, ...]:
            text, path = searchable(entry.text), searchable(f" {entry.menus} {entry.text}")
            return (
                not entry.action.isEnabled(),
                not text.startswith(" ".join(words)),
                not all(f" {word}" in path for word in words),
            )

        fitting = (
            e for e in self._entries if all(w in searchable(f"{e.menus} {e.text}") for w in words)
        )
        self._found = sorted(fitting, key=rank)
        self.list.clear()
        for menus, text, keys, action in self._found:
            title = f"{text}  ✓" if action.isChecked() else text
            item = QTreeWidgetItem(self.list, [title, menus, keys])
            item.setDisabled(not action.isEnabled())
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 7))
            for at in (1, 2):
                item.setForeground(at, self.palette().placeholderText())
        self.list.setCurrentIndex(self.list.model().index(0, 0))
