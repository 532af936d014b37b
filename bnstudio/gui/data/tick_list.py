"""A dialog in which to tick some lines of a list."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from bnstudio.gui.widgets.basic import button, holding, named, row
from bnstudio.gui.widgets.dialogs import fill_in
from bnstudio.model.frozen import EMPTY

Item = TypeVar("Item")

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_MOST_IN_SIGHT = 20


def ask_to_tick(
    parent: QWidget,
    title: str,
    lines: Mapping[Item, str],
    ticked: Iterable[Item],
    accept: Callable[[list[Item]], None],
    groups: Mapping[str, Callable[[], Iterable[Item]]] = EMPTY,
) -> None:
    """Each of the `groups` is a button that ticks just its own lines."""
    listed = named(QListWidget(), title)
    entries = {item: QListWidgetItem(text, listed) for item, text in lines.items()}

    def tick(group: Callable[[], Iterable[Item]]) -> None:
        wanted = set(group())
        for item, entry in entries.items():
            entry.setCheckState(_CHECKED if item in wanted else _UNCHECKED)

    def submit() -> None:
        accept([item for item, entry in entries.items() if entry.checkState() == _CHECKED])

    tick(lambda: ticked)
    listed.setMinimumHeight(listed.sizeHintForRow(0) * min(len(lines), _MOST_IN_SIGHT) + 8)
    every = {"All": lambda: list(lines), "None": lambda: list[Item](), **groups}
    shortcuts = [button(text, partial(tick, group)) for text, group in every.items()]
    fill_in(parent, title, [listed, holding(row(*shortcuts, None))], submit)
