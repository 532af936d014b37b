"""The left panel: nodes to drag onto the canvas, and a list in which to find one."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QByteArray,
    QEvent,
    QMimeData,
    QModelIndex,
    QObject,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from bnstudio.gui.canvas.view import NODE_KIND_TYPE
from bnstudio.gui.document import Document
from bnstudio.gui.editing import NODE_KINDS
from bnstudio.gui.searching import Match, matches
from bnstudio.gui.theme import Theme
from bnstudio.gui.widgets import Field, column, label
from bnstudio.model.changes import Change

_ROW_HEIGHT = 28


class Palette(QListWidget):
    chosen = Signal(int)
    """The number of a kind of node that was clicked or entered, not dragged."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        for kind in NODE_KINDS:
            item = QListWidgetItem(kind.title, self)
            item.setToolTip(f"Drag onto the canvas, or double-click: {', '.join(kind.states)}")
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
        self.setAccessibleName("Palette")
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setIconSize(QSize(20, 20))
        self.setFixedHeight(_ROW_HEIGHT * len(NODE_KINDS) + 2 * self.frameWidth())
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.itemActivated.connect(lambda item: self.chosen.emit(self.row(item)))
        theme.changed.connect(self._show_icons)
        self._show_icons()

    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        content = QMimeData()
        content.setData(NODE_KIND_TYPE, QByteArray.number(self.row(items[0])))
        return content

    def _show_icons(self) -> None:
        for at, kind in enumerate(NODE_KINDS):
            self.item(at).setIcon(self._theme.icon(f"states-{len(kind.states)}"))


class NodesPanel(QWidget):
    found = Signal()

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__()
        self._document = document
        self.palette_list = Palette(theme)
        self.search = Field("Find a node", "Find a node or a state")
        self.search.setToolTip(
            "By name, label or state. Enter goes to it, and Shift+Enter selects all that are found."
        )
        self._found: list[Match] = []
        self._texts = QStringListModel(self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Nodes")
        self.list.setModel(self._texts)
        self.list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        heading = label("Drag in a node", "heading")
        self.setLayout(column(heading, self.palette_list, self.search, (self.list, 1), margin=8))

        self._following = False
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list.activated.connect(self.found)
        self.list.clicked.connect(self._reveal)
        self.list.selectionModel().currentChanged.connect(self._step_to)
        document.replaced.connect(self.search.clear)
        document.changed.connect(self._follow)
        document.selection_changed.connect(self._follow_selection)

    def find_node(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def select_matches(self) -> None:
        self._document.select(match.name for match in reversed(self._found))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While one types, Up and Down go through what is found."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        key, row = event.key(), self.list.currentIndex().row()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._reveal(self._texts.index(row + (1 if key == Qt.Key.Key_Down else -1)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._found:
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.select_matches()
            else:
                self._reveal(self._texts.index(max(row, 0)))
            self._leave()
        elif key == Qt.Key.Key_Escape:
            self._leave()
        else:
            return False
        return True

    def _leave(self) -> None:
        self.search.setText("")
        self.found.emit()

    def _filter(self) -> None:
        """The best match is marked, since Enter goes there."""
        self._list_matches()
        if self.search.text().strip():
            self._mark(0)

    def _list_matches(self) -> None:
        found = matches(self._document.network, self.search.text())
        if found != self._found:
            self._found, self._following = found, True
            self._texts.setStringList([match.text for match in found])
        self._follow_selection()

    def _step_to(self, index: QModelIndex, earlier: QModelIndex) -> None:
        if earlier.isValid() and not self._following:
            self._reveal(index)

    def _reveal(self, index: QModelIndex) -> None:
        if index.isValid():
            self._document.reveal(self._found[index.row()].name)
            self._follow_selection()

    def _follow(self, change: Change) -> None:
        if change.network:
            self._list_matches()

    def _follow_selection(self) -> None:
        current = self._document.current
        self._mark(next((at for at, match in enumerate(self._found) if match.name == current), -1))

    def _mark(self, row: int) -> None:
        self._following = True
        self.list.setCurrentIndex(self._texts.index(row))
        self._following = False
