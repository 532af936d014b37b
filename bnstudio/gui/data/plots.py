"""The Data panel's plots."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph

from bnstudio.drawing.colours import Colours
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.plot import Plot, dashes, redrawable
from bnstudio.model import Array

_MOST_POINTS = 2000
_BINS = 60


class _TitledPlot(Plot):
    def __init__(self, name: str, theme: Theme, across: str, up: str) -> None:
        super().__init__(name, theme)
        self.widget.setMinimumHeight(110)
        self._item.layout.setContentsMargins(2, 6, 10, 3)
        for side, title in (("bottom", across), ("left", up)):
            self._item.getAxis(side).enableAutoSIPrefix(False)
            self._item.setLabel(side, title or None)


class LikelihoodPlot(_TitledPlot):
    """A curve for each of EM's starts, with the one that is kept picked out."""

    def __init__(self, theme: Theme) -> None:
        super().__init__("Log-likelihood plot", theme, "", "")
        self.others, self.best = self._item.plot(), self._item.plot()

    @redrawable
    def show(
        self, colours: Colours, trails: Sequence[Sequence[float]], kept: int, prior: bool
    ) -> None:
        measure = "Log-likelihood + prior" if prior else "Log-likelihood"
        self._item.setLabel("bottom", f"{measure}, by iteration (best start in colour)")
        best = trails[kept]
        # A gap that is not a number lifts the pen between two starts.
        across = np.concatenate([np.arange(1, len(trail) + 2) for trail in trails])
        heights = np.concatenate([[*trail, np.nan] for trail in trails])
        self.others.setData(across, heights, pen=colours.arrow, connect="finite")
        self.best.setData(
            np.arange(1, len(best) + 1), best, pen=pyqtgraph.mkPen(colours.accent, width=2)
        )
        longest = max(map(len, trails))
        # The first step from random tables is so large that it would flatten the rest.
        low = min(min(trail[1:] or trail) for trail in trails)
        self._label_steps(1, longest)
        high = max(map(max, trails))
        form = ",.0f" if high - low > 10 else ",.2f"
        ticks = (low, high) if high - low > 0.01 else (high,)
        self._label_axis("left", [(at, format(at, form)) for at in ticks])
        self._item.setRange(
            xRange=(1, max(longest, 2)), yRange=(low - 0.01, high + 0.01), padding=0.08
        )


class SquarePlot(_TitledPlot):
    """One share against another, with the diagonal dashed."""

    def __init__(self, name: str, theme: Theme, across: str, up: str) -> None:
        super().__init__(name, theme, across, up)
        self._diagonal, self.curve = self._item.plot(), self._item.plot()
        for side in ("bottom", "left"):
            self._item.getAxis(side).setTicks([[(at, f"{at:g}") for at in (0, 0.5, 1)], []])
        self._item.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.06)

    @redrawable
    def show(self, colours: Colours, across: Array, up: Array, cases: Array | None = None) -> None:
        """A curve or, with the `cases` behind each point, dots whose areas follow them."""
        drawn = np.unique(np.linspace(0, len(up) - 1, min(len(up), _MOST_POINTS)).round())
        self._diagonal.setData([0, 1], [0, 1], pen=dashes(colours.arrow))
        self.curve.setData(
            across[drawn.astype(int)],
            up[drawn.astype(int)],
            pen=pyqtgraph.mkPen(colours.accent, width=2) if cases is None else None,
            symbol=None if cases is None else "o",
            symbolBrush=colours.accent,
            symbolPen=None,
            symbolSize=0 if cases is None else np.maximum(18 * np.sqrt(cases / cases.max()), 4),
            antialias=True,
        )


class CutPlot(_TitledPlot):
    """How a column's numbers are spread, with a line at each cut point."""

    def __init__(self, theme: Theme) -> None:
        super().__init__("Plot of the column's numbers", theme, "", "Cases")
        self.bars, self.cuts = self._add_bars(), self._item.plot()

    @redrawable
    def show(self, colours: Colours, numbers: Array, cases: Array, cuts: Sequence[float]) -> None:
        heights, edges = np.histogram(numbers, _BINS, weights=cases)
        top = max(float(heights.max()), 1) * 1.05
        self.bars.setOpts(
            x0=edges[:-1], width=np.diff(edges), y=None, y0=0, height=heights, brush=colours.prior
        )
        self.cuts.setData(
            np.repeat(cuts, 2),
            np.tile([0, top], len(cuts)),
            pen=pyqtgraph.mkPen(colours.accent, width=2),
            connect="pairs",
        )
        self._item.setRange(xRange=(edges[0], edges[-1]), yRange=(0, top), padding=0.02)
