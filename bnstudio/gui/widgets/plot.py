"""What all plots share. pyqtgraph takes as long to load as the window does, so it loads later."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar, cast

import pyqtgraph
from PySide6.QtCore import QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from bnstudio.drawing.colours import LIGHT, Colours
from bnstudio.drawing.picture import Picture
from bnstudio.gui.files.exports import Exports, copy_picture
from bnstudio.text import superscript

_SIDES = "left", "right"
_PAPER = replace(LIGHT, window=LIGHT.surface)

Drawing = TypeVar("Drawing", bound=Callable[..., None])


def redrawable(draw: Drawing) -> Drawing:
    """Remembers a plot's data, which come after its colours, so that an export can use others."""

    @wraps(draw)
    def remembering(plot: "Plot", colours: Colours, *data: Any, **options: Any) -> None:
        def in_colours(chosen: Colours) -> None:
            plot._colour(chosen)
            draw(plot, chosen, *data, **options)

        plot._draw = in_colours
        in_colours(colours)

    return cast(Drawing, remembering)


class Plot:
    """A plot that shows, and cannot be dragged or zoomed by accident."""

    def __init__(self, name: str) -> None:
        self._plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.widget: QWidget = self._plot
        self.widget.setAccessibleName(name)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._item = self._plot.getPlotItem()
        self._item.hideButtons()
        self._item.setMouseEnabled(False, False)
        self._item.disableAutoRange()
        self._item.layout.setContentsMargins(0, 6, 10, 0)
        self._plot.setAntialiasing(True)
        self._plot.wheelEvent = lambda event: event.ignore()
        self._colours: Colours | None = None
        self._draw: Callable[[Colours], None] | None = None
        self.widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.widget.customContextMenuRequested.connect(self._show_menu)

    def picture(self) -> Picture:
        """The plot at its present size, in colours for paper."""
        size = QSizeF(self.widget.size())

        def paint(painter: QPainter) -> None:
            on_screen, draw = self._colours, self._draw
            assert on_screen and draw
            draw(_PAPER)
            scene = self._plot.scene()
            # pyqtgraph caches its axes as recordings, which lose their fonts on other devices.
            for item in (exporting := [i for i in scene.items() if hasattr(i, "setExportMode")]):
                item.setExportMode(True, {"antialias": True, "painter": painter})
            scene.prepareForPaint()
            scene.render(
                painter,
                QRectF(QPointF(), size),
                self._plot.mapToScene(self.widget.rect()).boundingRect(),
            )
            for item in exporting:
                item.setExportMode(False)
            draw(on_screen)

        return Picture(size, paint, self.widget.accessibleName())

    def _show_menu(self, at: QPoint) -> None:
        exports, menu = self.widget.window().findChild(Exports), QMenu(self.widget.window())
        assert exports
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy Plot", lambda: copy_picture(self.picture()))
        menu.addAction("Export Plot…", lambda: exports.plot(self.picture))
        menu.setEnabled(self._draw is not None)
        menu.popup(self.widget.mapToGlobal(at))

    def _colour(self, colours: Colours) -> None:
        if colours is not self._colours:
            self._colours = colours
            self._plot.setBackground(colours.window)
            for side in ("left", "bottom", "right", "top"):
                axis = self._item.getAxis(side)
                axis.setPen(colours.border)
                axis.setTextPen(colours.text if side in _SIDES else colours.muted)

    def _add_bars(self) -> pyqtgraph.BarGraphItem:
        bars = pyqtgraph.BarGraphItem(x0=[], y=[], width=[], height=[], pen=pyqtgraph.mkPen(None))
        self._item.addItem(bars)
        return bars

    def _short(self, text: str, width: int) -> str:
        """Long names often differ only at their ends, but a few letters of the start say more."""
        mode = Qt.TextElideMode.ElideMiddle if width > 70 else Qt.TextElideMode.ElideRight
        one_line = " ".join(text[:200].split())
        return self.widget.fontMetrics().elidedText(one_line, mode, width)

    def _label_steps(self, first: int, last: int) -> None:
        room = self.widget.fontMetrics().horizontalAdvance(f"{last}00")
        most = min(max((self.widget.width() - 55) // room, 2), 10)
        every = next(n * 10**p for p in range(9) for n in (1, 2, 5) if last <= most * n * 10**p)
        self._label_axis(
            "bottom", [(at, str(at)) for at in range(0, last + 1, every) if at >= first]
        )

    def _label_axis(self, side: str, ticks: Sequence[tuple[float, str]]) -> None:
        axis = self._item.getAxis(side)
        axis.setTickFont(self.widget.font())
        axis.setTicks([list(ticks), []])
        if side in _SIDES:
            metrics = self.widget.fontMetrics()
            axis.setWidth(max((metrics.horizontalAdvance(t) for _, t in ticks), default=0) + 12)


def hatching(colours: Colours, wanted: bool = True) -> QBrush:
    """Laid over bars, it tells them from others without their colour."""
    return QBrush(colours.window, Qt.BrushStyle.BDiagPattern if wanted else Qt.BrushStyle.NoBrush)


def power_of_ten(exponent: int) -> str:
    return f"{10**exponent:,}" if exponent < 4 else f"10{superscript(exponent)}"


def size_ticks(top: float) -> list[tuple[float, str]]:
    if top <= 2:
        return [(math.log10(2**n), str(2**n)) for n in range(0, 7, 1 if top < 1.3 else 2)]
    return [(n, power_of_ten(n)) for n in range(0, math.floor(top * 1.1) + 1, math.ceil(top / 5))]
