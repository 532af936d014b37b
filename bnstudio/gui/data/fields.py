"""The fields that the Data panel's forms share."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSpinBox,
    QWidget,
)

from bnstudio.gui.dialogs import fill_in
from bnstudio.gui.document import Arrow, Document
from bnstudio.gui.widgets import (
    button,
    column,
    label,
    menu_text,
    narrow_combo,
    row,
    set_role,
    tooltip,
)
from bnstudio.phrases import listing

Item = TypeVar("Item")

_LONGEST_MESSAGE = 600
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def form(*lines: Sequence[tuple[str, QWidget]]) -> QGridLayout:
    """Lines of up to two titled fields. A title is also its field's accessible name."""
    grid = QGridLayout()
    grid.setSpacing(6)
    for line, fields in enumerate(lines):
        for at, (title, field) in enumerate(fields):
            if title:
                field.setAccessibleName(field.accessibleName() or title)
                grid.addWidget(label(title), line, 2 * at)
            grid.addWidget(field, line, 2 * at + 1)
            grid.setColumnStretch(2 * at + 1, 1)
    return grid


def whole_number(least: int, most: int, value: int, tip: str = "") -> QSpinBox:
    made = QSpinBox(minimum=least, maximum=most, value=value)
    made.setGroupSeparatorShown(True)
    made.setToolTip(tip)
    return made


def seed_box() -> QSpinBox:
    return whole_number(0, 2**31 - 1, 0, "The same seed gives the same result")


def choice(name: str, titles: Iterable[str]) -> QComboBox:
    made = narrow_combo(name)
    made.addItems(list(titles))
    return made


def offer(combo: QComboBox, entries: Sequence[str], otherwise: str | None = None) -> None:
    """Refill a list, keeping its choice if that is still on offer."""
    if combo.property("entries") != list(entries):
        chosen = combo.currentText() if combo.currentText() in entries else otherwise
        combo.setProperty("entries", list(entries))
        combo.clear()
        combo.addItems(entries)
        if chosen in entries:
            combo.setCurrentIndex(entries.index(chosen))


class ChoiceButton(QPushButton, Generic[Item]):
    """Names what has been chosen, and opens a dialog in which to choose."""

    changed = Signal()

    def __init__(self, title: str, document: Document) -> None:
        super().__init__()
        self._title, self._document = title, document
        self._chosen: tuple[Item, ...] = ()
        self._names: Sequence[str] = ()
        self.setAccessibleName(title)
        self.clicked.connect(self._ask)

    @property
    def chosen(self) -> tuple[Item, ...]:
        """Nodes that have gone do not count, but come back with an undo."""
        return tuple(filter(self._offered, self._chosen))

    def offer(self, names: Sequence[str]) -> None:
        self._names = names
        self._show()

    def choose(self, items: Iterable[Item]) -> None:
        self._chosen = tuple(dict.fromkeys(items))
        self._show()
        self.changed.emit()

    def sizeHint(self) -> QSize:
        return QSize(60, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._show()

    def _show(self) -> None:
        text = listing(map(self._spelt, self.chosen)) or "None"
        room = self.width() - 16
        short = self.fontMetrics().elidedText(f"{text}…", Qt.TextElideMode.ElideRight, room)
        self.setText(menu_text(short))

    def _offered(self, item: Item) -> bool:
        raise NotImplementedError

    def _spelt(self, item: Item) -> str:
        return str(item)

    def _ask(self) -> None:
        raise NotImplementedError


class NodesButton(ChoiceButton[str]):
    def _offered(self, item: str) -> bool:
        return item in self._names

    def _ask(self) -> None:
        names, listed, holder = self._names, QListWidget(), QWidget()
        listed.setAccessibleName(self._title)
        items = [QListWidgetItem(name, listed) for name in names]

        def tick(wanted: Iterable[str]) -> None:
            ticked = set(wanted)
            for name, item in zip(names, items):
                item.setCheckState(_CHECKED if name in ticked else _UNCHECKED)

        def accept() -> None:
            self.choose(n for n, item in zip(names, items) if item.checkState() == _CHECKED)

        tick(self._chosen)
        shortcuts = (
            button("All", lambda: tick(names)),
            button("None", lambda: tick(())),
            button("Selected on the Canvas", lambda: tick(self._document.selection.nodes)),
        )
        for each in shortcuts:
            each.setAutoDefault(False)
        holder.setLayout(column(listed, row(*shortcuts, None)))
        fill_in(self.window(), self._title, {"": holder}, accept)


class ArrowsButton(ChoiceButton[Arrow]):
    def _offered(self, item: Arrow) -> bool:
        return all(name in self._names for name in item)

    def _spelt(self, item: Arrow) -> str:
        return " → ".join(item)

    def _ask(self) -> None:
        names, arrows, listed, holder = self._names, list(self.chosen), QListWidget(), QWidget()
        listed.setAccessibleName(self._title)
        tail, head = choice("From", [*names, "Any node"]), choice("To", [*names, "Any node"])
        head.setCurrentIndex(min(1, len(names)))

        def show(now: Iterable[Arrow]) -> None:
            arrows[:] = dict.fromkeys(filter(self._offered, now))
            listed.clear()
            listed.addItems([self._spelt(arrow) for arrow in arrows])

        def add() -> None:
            tails, heads = (names[c.currentIndex() :][:1] or names for c in (tail, head))
            show([*arrows, *((a, b) for a in tails for b in heads if a != b)])

        def remove() -> None:
            show([arrow for at, arrow in enumerate(arrows) if not listed.item(at).isSelected()])

        show(self.chosen)
        listed.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        adding, *others = (
            button("Add", add),
            button("Add the Network's Arrows", lambda: show(arrows + self._present())),
            button("Remove", remove),
        )
        for each in (adding, *others):
            each.setAutoDefault(False)
        ends = row((tail, 1), label("→"), (head, 1), adding)
        holder.setLayout(column(ends, listed, row(*others, None)))
        fill_in(self.window(), self._title, {"": holder}, lambda: self.choose(arrows))

    def _present(self) -> list[Arrow]:
        return self._document.network.dag.arrows


class Message(QLabel):
    """A few lines that can be copied. What does not fit is in the tooltip."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setMinimumWidth(40)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def say(self, *lines: str, role: str = "") -> None:
        text = "\n".join(filter(None, lines))
        long = len(text) > _LONGEST_MESSAGE
        self.setText(text[:_LONGEST_MESSAGE] + "…" * long)
        self.setToolTip(tooltip(text) if long else "")
        self.setVisible(bool(text))
        set_role(self, role)
