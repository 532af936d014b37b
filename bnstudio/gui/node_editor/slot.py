"""Holds the table editor, which is built when a node is first selected, for a quicker start."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from bnstudio.gui.document import Document
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import label

if TYPE_CHECKING:
    from bnstudio.gui.node_editor.panel import TablePanel


class TableSlot(QStackedWidget):
    filled = Signal(object)
    """Carries the new `TablePanel`."""

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__()
        self._document, self._theme = document, theme
        self._hint = label("Click a node's name to edit its table.", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(self._hint)
        document.selection_changed.connect(self._follow)

    @property
    def shaded(self) -> bool:
        return self.count() > 1 and self.panel.tools.shade.isChecked()

    @cached_property
    def panel(self) -> "TablePanel":
        from bnstudio.gui.node_editor.panel import TablePanel

        panel = TablePanel(self._document, self._theme)
        self.addWidget(panel)
        self.filled.emit(panel)
        return panel

    def _follow(self) -> None:
        self.setCurrentWidget(self.panel if self._document.current else self._hint)
