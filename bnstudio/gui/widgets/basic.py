"""Small widgets that show users' text as plain text."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from bnstudio.gui.jobs.waiting import run_cancellable
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.typed_text import finish_typing

_LONGEST_MESSAGE = 600

Widget = TypeVar("Widget", bound=QWidget)


def tooltip(text: str) -> str:
    """Qt would take a tooltip that looks like markup for markup."""
    return f"<qt>{html.escape(text[:2000]).replace(chr(10), '<br>')}</qt>"


def menu_text(text: str) -> str:
    return " ".join(text[:80].split()).replace("&", "&&")


def named(widget: Widget, name: str, tip: str = "") -> Widget:
    """The widget, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    if tip:
        widget.setToolTip(tip)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    if wrap:
        # Or one long name would force its panel wide.
        made.setMinimumWidth(40)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Line(QLabel):
    """One line that is shortened to fit, and never makes its layout grow."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text[:2000].split()))
        self.setToolTip(tooltip(text) if text else "")

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def paintEvent(self, _: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, area.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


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
        self.setText(f"{text[:_LONGEST_MESSAGE]}…" if long else text)
        self.setToolTip(tooltip(text) if long else "")
        self.setVisible(bool(text))
        set_role(self, role)


class Field(QLineEdit):
    """A field that stays in the window. While nothing is typed in it, undo is the document's."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder or name, maxLength=2**24)
        self.take_key: Callable[[QKeyEvent], bool] | None = None
        """Is offered each key first, and says whether it used it."""
        self.setAccessibleName(name)

    @property
    def has_history(self) -> bool:
        return self.isUndoAvailable() or self.isRedoAvailable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.take_key and self.take_key(event)):
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and not self.has_history:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


def button(text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: _press(made, act))
    return made


def _press(pressed: QWidget, act: Callable[[], object]) -> None:
    # A click leaves the focus where it is, and a rename must not land in the middle of the act.
    finish_typing(pressed.window())
    run_cancellable(act)


def check_box(text: str, tip: str = "", *, checked: bool = False) -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tip)
    made.setChecked(checked)
    return made


Entries = Mapping[Any, str] | Iterable[str]
"""Titles, or the title of each value that `currentData` can give."""


def combo(name: str, entries: Entries = (), tip: str = "") -> QComboBox:
    made = named(QComboBox(maxVisibleItems=20), name, tip)
    if isinstance(entries, Mapping):
        for value, title in entries.items():
            made.addItem(title, value)
    else:
        made.addItems(list(entries))
    return made


def narrow_combo(name: str, entries: Entries = (), tip: str = "") -> QComboBox:
    """One that long entries do not widen."""
    made = combo(name, entries, tip)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def offer(box: QComboBox, entries: Sequence[str], otherwise: str | None = None) -> None:
    """Refill a list, keeping its choice if that is still on offer."""
    if box.property("entries") != list(entries):
        chosen = box.currentText() if box.currentText() in entries else otherwise
        box.setProperty("entries", list(entries))
        box.clear()
        box.addItems(entries)
        if chosen in entries:
            box.setCurrentIndex(entries.index(chosen))


def icon_button(theme: Theme, icon: str, name: str, act: Callable[[], object]) -> QToolButton:
    made = named(QToolButton(autoRaise=True), name, tip=name)
    made.setIconSize(QSize(16, 16))
    theme.give_icon(made, icon)
    made.clicked.connect(lambda: act())
    return made
