"""The field in which a node is renamed, over its card's title."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from bnstudio.gui.document import Document
from bnstudio.gui.editing.editing import rename_node


class NameEditor(QLineEdit):
    def __init__(self, document: Document, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self._node: str | None = None
        self._added = False
        self.setProperty("role", "name")
        self.setAccessibleName("Node name")
        self.hide()

    def begin(self, node: str, over: QRect, *, just_added: bool) -> None:
        self._node, self._added = node, just_added
        self.setText(self._document.network.node(node).title)
        self.selectAll()
        self.move(over.topLeft())
        self.resize(max(over.width(), 150), self.sizeHint().height() + 6)
        self.show()
        self.setFocus()

    def accept(self) -> bool:
        """False if the name is taken, in which case the field stays open."""
        node, self._node = self._node, None
        name = self.text().strip() if self.isModified() else ""
        if node and name and not rename_node(self._document, node, name, just_added=self._added):
            self._node = node
            return False
        self.dismiss()
        return True

    def finish(self) -> None:
        if self.isVisible() and not self.accept():
            self.dismiss()

    def dismiss(self) -> None:
        self._node = None
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
        if self._node and event.reason() not in passing:
            self.finish()
