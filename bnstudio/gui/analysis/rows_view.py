"""A scrolling plot of bars, whose rows can be picked with the mouse or the keys."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from bnstudio.gui.analysis.rows import Row, RowsPlot
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import tooltip


class RowsView(QScrollArea):
    chosen = Signal(int)

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(widgetResizable=True)
        self._theme = theme
        self.plot = RowsPlot(name)
        self.rows: Sequence[Row] = ()
        self._scale = 0.0, (0.0, 1.0)
        self._current = 0
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self.plot.widget)
        self.plot.surface.installEventFilter(self)
        theme.changed.connect(self._draw)
        self._draw()

    def show_rows(
        self, rows: Sequence[Row], base: float = 0.0, span: tuple[float, float] | None = None
    ) -> None:
        """Without a `span`, the scale fits the bars."""
        if span is None:
            ends = [base, *(end for row in rows for bar in row.bars for end in bar[:2])]
            low, high = min(ends), max(ends)
            margin = (high - low) * 0.03 or 0.01
            span = low - margin, high + margin
        self.rows, self._scale = rows, (base, span)
        self._current = max(min(self._current, len(rows) - 1), 0)
        self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched is self.plot.surface:
            row = self.plot.row_at(event.position().toPoint())
            if event.type() == QEvent.Type.MouseMove:
                self._mark(row)
                self.plot.widget.setToolTip("" if row is None else tooltip(self.rows[row].tip))
            elif (
                event.type() == QEvent.Type.MouseButtonRelease
                and event.button() == Qt.MouseButton.LeftButton
                and row is not None
            ):
                self._current = row
                self.chosen.emit(row)
        elif event.type() == QEvent.Type.Leave:
            self._mark(self._current if self.hasFocus() else None)
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps: dict[int, int] = {key.Key_Up: -1, key.Key_Down: 1}
        if self.rows and event.key() in steps:
            self._current = max(0, min(self._current + steps[event.key()], len(self.rows) - 1))
            self._mark(self._current)
            self.setAccessibleDescription(self.rows[self._current].tip)
            self.ensureVisible(0, self.plot.middle_of(self._current).y())
        elif self.rows and event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space):
            self.chosen.emit(self._current)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._mark(self._current)

    def focusOutEvent(self, _: QFocusEvent) -> None:
        self._mark(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._draw()

    def _mark(self, row: int | None) -> None:
        self.plot.mark(row if self.rows else None, self._theme.colours.accent_wash)

    def _draw(self) -> None:
        self.plot.widget.setVisible(bool(self.rows))
        self.plot.show(self._theme.colours, self.rows, *self._scale)
