"""A plot of horizontal bars, in rows with a label on either side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph
from PySide6.QtCore import QObject, QPoint, QRect, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from bnstudio.drawing.colours import LIGHT, Colours
from bnstudio.drawing.picture import Picture
from bnstudio.gui.widgets.plot import Plot, hatching, redrawable

_MARGIN = 6
_LINE_PITCH = 1.25
"""In heights of the font."""
_HEADING, _GAP = 0.85, 0.3
"""In lines: a heading, and the space above it."""


class Bar(NamedTuple):
    """A `hatched` bar has the second colour, and can be told from the others without it."""

    start: float
    end: float
    hatched: bool = False


class Row(NamedTuple):
    left: str
    bars: Sequence[Bar]
    right: str
    tip: str = ""
    heading: str = ""
    """Gets a line of its own, above the bars."""


class RowsPlot(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._marker, self.bars = self._add_bars(), self._add_bars()
        self.hatched_bars, self._hatching = self._add_bars(), self._add_bars()
        self._base = pyqtgraph.PlotCurveItem(connect="pairs")
        self._item.addItem(self._base)
        self._headings: list[pyqtgraph.TextItem] = []
        self._edges = np.zeros(1)
        self._span = 0.0, 1.0
        self.caption = ""
        self._item.invertY(True)
        # A heading may run on above the numbers at the right.
        box = self._item.getViewBox()
        box.setFlag(box.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self._item.layout.setContentsMargins(0, 0, 0, 0)
        self._item.hideAxis("bottom")
        for side in ("left", "right", "top"):
            self._item.showAxis(side)
            self._item.getAxis(side).setStyle(
                tickLength=3 * (side == "top"),
                tickAlpha=None if side == "top" else 0,
                textFillLimits=[(0, 100)],
                hideOverlappingLabels=False,
            )

    @redrawable
    def show(
        self, colours: Colours, rows: Sequence[Row], base: float, span: tuple[float, float]
    ) -> None:
        """The bars lie within `span`, and a line marks `base`."""
        line = round(self.widget.fontMetrics().height() * _LINE_PITCH)
        self._edges = np.cumsum([0.1, *(1 + (_HEADING + _GAP) * bool(row.heading) for row in rows)])
        self._span = low, high = span
        middles = self._edges[1:] - 0.55
        hatch = hatching(colours)
        for item, hatched, brush in (
            (self.bars, False, colours.accent),
            (self.hatched_bars, True, colours.finding),
            (self._hatching, True, hatch),
        ):
            found = [
                (y, *sorted(bar[:2]))
                for y, row in zip(middles, rows)
                for bar in row.bars
                if bar.hatched == hatched
            ]
            y, start, end = np.reshape(found, (-1, 3)).T
            item.setOpts(x0=start, y=y, width=end - start, height=0.7, brush=brush)
        ends = np.add.outer(middles, [-0.5, 0.5]).ravel()
        self._base.setData(np.full(len(ends), base), ends, pen=colours.text, connect="pairs")
        self._marker.setOpts(x0=[], y=[], width=[], height=[])

        width = self.widget.width()
        self._label_axis(
            "left", [(y, self._short(r.left, width * 2 // 5)) for y, r in zip(middles, rows)]
        )
        self._label_axis("right", [(y, row.right) for y, row in zip(middles, rows)])
        self._label_axis("top", _ticks(low, high, self._item.getAxis("top")))
        self._item.getAxis("right").setPen(pyqtgraph.mkPen(None))
        room = width - self._item.getAxis("left").fixedWidth - _MARGIN
        for heading in self._headings:
            self._item.removeItem(heading)
        self._headings = []
        for y, row in zip(middles, rows):
            if row.heading:
                heading = pyqtgraph.TextItem(
                    self._short(row.heading, room), colours.text, anchor=(0, 0.5)
                )
                heading.setFont(self.widget.font())
                heading.setPos(low, y - _HEADING)
                self._item.addItem(heading)
                self._headings.append(heading)
        self._item.getAxis("top").setHeight(line + 4)
        self.widget.setFixedHeight(round(line * (self._edges[-1] + 1)) + 4)
        self._item.setRange(xRange=span, yRange=(0, self._edges[-1]), padding=0)

    def picture(self) -> Picture:
        """Under its caption, since it leaves the page that explains it."""
        bare, metrics = super().picture(), self.widget.fontMetrics()
        wrapped = Qt.TextFlag.TextWordWrap
        room = QRect(_MARGIN, _MARGIN, self.widget.width() - 2 * _MARGIN, 0)
        room.setHeight(metrics.boundingRect(room, wrapped, self.caption).height() + _MARGIN)
        above = room.bottom()

        def paint(painter: QPainter) -> None:
            painter.fillRect(0, 0, self.widget.width(), above + 1, LIGHT.surface)
            font = self.widget.font()
            font.setPixelSize(self.widget.fontInfo().pixelSize())
            painter.setFont(font)
            painter.setPen(LIGHT.text)
            painter.drawText(room, wrapped | Qt.TextFlag.TextDontClip, self.caption)
            painter.translate(0, above)
            bare.paint(painter)

        return Picture(bare.size + QSizeF(0, above), paint, self.widget.accessibleName())

    def mark(self, row: int | None, colour: QColor) -> None:
        edges = np.zeros(0) if row is None else self._edges[row : row + 2]
        (low, high), heights = self._span, np.diff(edges)
        self._marker.setOpts(
            x0=low, y=edges[:-1] + heights / 2, width=high - low, height=heights, brush=colour
        )

    def row_at(self, pixel: QPoint) -> int | None:
        down = self._item.getViewBox().mapSceneToView(self._plot.mapToScene(pixel)).y()
        row = int(np.searchsorted(self._edges, down)) - 1
        return row if 0 <= row < len(self._edges) - 1 else None

    def middle_of(self, row: int) -> QPoint:
        at = pyqtgraph.Point(np.mean(self._span), self._edges[row : row + 2].mean())
        pixel: QPoint = self._plot.mapFromScene(self._item.getViewBox().mapViewToScene(at))
        return pixel

    @property
    def surface(self) -> QObject:
        viewport: QObject = self._plot.viewport()
        return viewport


def _ticks(low: float, high: float, axis: pyqtgraph.AxisItem) -> list[tuple[float, str]]:
    spacing, values = axis.tickValues(low, high, 300)[0]
    digits = min(4 + int(np.log10(max(abs(low), abs(high), spacing) / spacing)), 15)
    return [(value, f"{round(value / spacing) * spacing + 0.0:.{digits}g}") for value in values]
