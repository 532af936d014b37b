"""Parts that the dialogs for filling a table share."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from bnstudio.errors import Error
from bnstudio.gui.node_editor.grid_view import PreviewView
from bnstudio.gui.node_editor.grids import Grid
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import Line, column, row, set_role
from bnstudio.model.node import Array
from bnstudio.model.numbers import parse_probability, typed_text
from bnstudio.model.rows import unfinished, with_remainder


class RowFields(QObject):
    """A field for each state. Those left blank share the remainder, which they show faintly."""

    edited = Signal()

    def __init__(self, title: str, states: Sequence[str], values: Array, taker: int = -1) -> None:
        super().__init__()
        self._title = title
        self.fields = [QLineEdit(typed_text(value)) for value in values]
        self.fields[taker].clear()
        for state, field in zip(states, self.fields):
            field.setAccessibleName(f"{title}: {state}")
            field.setAlignment(Qt.AlignmentFlag.AlignRight)
            field.textEdited.connect(lambda _, typed=field: self._typed_in(typed))
        self._show_remainder()

    @property
    def values(self) -> Array:
        texts = [field.text().strip() for field in self.fields]
        typed = np.array([[parse_probability(text or "0") for text in texts]])
        rows = with_remainder(typed, np.array([[not text for text in texts]]))
        if unfinished(rows).any():
            raise Error(f"{self._title} sums to {rows.sum():.7g}, not 1.")
        return rows.ravel()

    def swap_with(self, other: "RowFields") -> None:
        for mine, theirs in zip(self.fields, other.fields):
            text = mine.text()
            mine.setText(theirs.text())
            theirs.setText(text)
        self._show_remainder()
        other._show_remainder()

    def _typed_in(self, typed: QLineEdit) -> None:
        if len(self.fields) == 2 and typed.text():
            self.fields[1 - self.fields.index(typed)].clear()
        self._show_remainder()
        self.edited.emit()

    def _show_remainder(self) -> None:
        try:
            shown = [f"{value:.6g}" for value in self.values]
        except Error:
            shown = [""] * len(self.fields)
        for field, text in zip(self.fields, shown):
            field.setPlaceholderText(text)


class WithPreview(QWidget):
    """Settings, beside the table that they would make."""

    def __init__(self, settings: QWidget, theme: Theme, make: Callable[[], Grid]) -> None:
        super().__init__()
        self._make = make
        self.view, self.note = PreviewView(theme), Line("muted")
        self.setLayout(row(settings, (column(self.note, (self.view, 1), spacing=3), 1), spacing=14))
        self.refresh()
        room = self.screen().availableGeometry().width() - settings.minimumWidth() - 80
        self.view.setMinimumSize(min(max(self.view.width_needed * 21 // 20, 380), room), 300)

    def refresh(self) -> None:
        try:
            self.view.table.show(self._make())
            fault = ""
        except Error as error:
            fault = str(error)
        set_role(self.note, "problem" if fault else "muted")
        self.note.setText(fault or "Preview")
        self.view.setEnabled(not fault)
