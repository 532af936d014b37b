"""A read-only table of text, with whole rows to select."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from bnstudio.gui.widgets import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_WIDEST_FITTED = 170
_MOST_COLUMNS_IN_SIGHT = 5


class _Texts(QAbstractTableModel):
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.DisplayRole:
            return self.rows[index.row()][index.column()]
        text = role == _Role.ToolTipRole and self.rows[index.row()][index.column()]
        return tooltip(text) if text else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        wanted = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if wanted and section < len(self.headings) else None


class TextTable(QTableView):
    """Column number `wide` takes whatever width the others leave."""

    def __init__(self, name: str, wide: int) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._wide = wide
        self._texts = _Texts(self)
        self.setModel(self._texts)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(50)
        header.setMinimumSectionSize(self.fontMetrics().height() * 4)

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self._texts.rows

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._texts.beginResetModel()
        self._texts.headings, self._texts.rows = headings, rows
        self._texts.endResetModel()
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setSectionResizeMode(modes.Interactive)
        for column in range(len(headings)):
            fitted = max(self.sizeHintForColumn(column), header.sectionSizeHint(column)) + 8
            self.setColumnWidth(column, min(fitted, _WIDEST_FITTED))
        if self._wide < len(headings) <= _MOST_COLUMNS_IN_SIGHT:
            header.setSectionResizeMode(self._wide, modes.Stretch)

    def fit_height(self, most_rows: int) -> None:
        shown = self.verticalHeader().defaultSectionSize() * min(len(self.rows), most_rows)
        crowded = self.horizontalHeader().length() > self.viewport().width()
        rest = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + 2
        self.setFixedHeight(shown + rest + self.horizontalScrollBar().sizeHint().height() * crowded)
