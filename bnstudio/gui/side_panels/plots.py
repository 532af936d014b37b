"""The side panel's plots."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph
from PySide6.QtGui import QColor

from bnstudio.drawing.colours import Colours
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.side_panels.posterior import posterior_text
from bnstudio.gui.widgets.plot import Plot, dashes, hatching, power_of_ten, redrawable, size_ticks
from bnstudio.inference.answers import Answer, Beliefs
from bnstudio.model import Array
from bnstudio.text import big_number

_BAR_PITCH = 18
_AXIS_HEIGHT = 24
_MOST_STATES = 150
_SCALES = 0.02, 0.05, 0.1, 0.2, 0.5


class PosteriorPlot(Plot):
    def __init__(self, theme: Theme) -> None:
        super().__init__("Posterior plot", theme)
        self.key = ""
        self.prior_bars, self.bars = self._add_bars(), self._add_bars()
        self._hatching = self._add_bars()
        self.error_bars = pyqtgraph.ErrorBarItem(x=np.zeros(0), y=np.zeros(0), beam=0.25)
        self._item.addItem(self.error_bars)
        self._item.invertY(True)
        self._item.showAxis("right")
        self._item.layout.setContentsMargins(0, 0, 0, 0)
        for side in ("left", "right", "bottom"):
            self._item.getAxis(side).setStyle(
                tickLength=0, textFillLimits=[(0, 100)], hideOverlappingLabels=False
            )

    @redrawable
    def show(
        self, colours: Colours, answer: Answer, prior: Array | None, *, observed: bool, stale: bool
    ) -> None:
        every, errors = list(answer), answer.standard_error
        estimate = not (answer.exact or observed)
        shown = np.sort(np.argsort(-answer.array, kind="stable")[:_MOST_STATES])
        states, values = [every[at] for at in shown], answer.array[shown]
        places = np.arange(len(shown))
        behind = np.zeros(len(every)) if prior is None else prior
        # Many states have small probabilities, whose shape would be lost on a scale up to 1.
        scales = _SCALES if len(states) > 6 else ()
        top = next((top for top in scales if max(values.max(), behind.max()) <= top), 1)
        colour = QColor(colours.finding if observed else colours.accent)
        colour.setAlpha(70 if stale else 255)
        hatch, behind = hatching(colours, estimate), behind[shown]
        self.prior_bars.setOpts(x0=0, y=places, width=behind, height=0.78, brush=colours.prior)
        self.bars.setOpts(x0=0, y=places, width=values, height=0.46, brush=colour)
        self._hatching.setOpts(x0=0, y=places, width=values, height=0.46, brush=hatch)
        self.error_bars.setVisible(bool(errors and estimate))
        if errors and estimate:
            spread = 2 * errors.array[shown]
            left, right = np.minimum(spread, values), np.minimum(spread, 1 - values)
            self.error_bars.setData(x=values, y=places, left=left, right=right, pen=colours.text)
        texts = ["…" if stale else posterior_text(value, estimate=estimate) for value in values]
        self._label_axis("left", [(at, self._short(state, 110)) for at, state in enumerate(states)])
        self._label_axis("right", list(enumerate(texts)))
        self._label_axis("bottom", [(at, f"{at:g}") for at in (0, top / 2, top)])
        self._item.setRange(xRange=(0, top), yRange=(-0.55, len(states) - 0.45), padding=0)
        self.widget.setMinimumHeight(len(states) * _BAR_PITCH + _AXIS_HEIGHT)
        self.widget.setMaximumHeight(len(states) * 3 * _BAR_PITCH + _AXIS_HEIGHT)

        key = ["Observed"] if observed else []
        if estimate:
            key.append("Estimate ± 2 standard errors" if errors else "Estimate")
        if top < 1:
            key.append(f"Scale 0 to {top}")
        if prior is not None:
            key.append("grey: prior" if key else "Grey: the prior, before any finding")
        if len(states) < len(every):
            key.append(f"the {len(states)} likeliest states")
        self.key = " · ".join(key)


class CostPlot(Plot):
    """A bar for each step, on a logarithmic scale."""

    def __init__(self, theme: Theme) -> None:
        super().__init__("Elimination cost plot", theme)
        self.bars, self._largest = self._add_bars(), self._add_bars()
        self._item.showGrid(y=True, alpha=0.5)
        self._item.getAxis("left").setZValue(-1000)
        self._item.getAxis("bottom").setStyle(tickLength=0)

    @redrawable
    def show(self, colours: Colours, variables: Sequence[str], entries: Sequence[int]) -> None:
        count = len(entries)
        places, heights = np.arange(1, count + 1), np.array([math.log10(n) for n in entries])
        top = max(heights.max(initial=0), 0.7)
        width = 0.7 if count < 80 else 1.0
        foot = -0.08 * top
        for bars, chosen, colour in (
            (self.bars, heights >= 0, colours.prior),
            (self._largest, heights == heights.max(initial=0), colours.accent),
        ):
            left, tall = places[chosen] - width / 2, heights[chosen] - foot
            bars.setOpts(x0=left, width=width, y=None, y0=foot, height=tall, brush=colour)
        self._label_axis("left", size_ticks(top))
        room = (self.widget.width() - 55) // max(count, 3)
        if room >= 26:
            names = [self._short(name, room - 1) for name in variables]
            self._label_axis("bottom", list(enumerate(names, 1)))
        else:
            self._label_steps(1, count)
        self._item.setRange(xRange=(0.4, max(count, 3) + 0.6), yRange=(foot, top * 1.1), padding=0)


class ConvergencePlot(Plot):
    """An estimate as the work goes on, with its error as a band and the exact value dashed."""

    def __init__(self, theme: Theme) -> None:
        super().__init__("Convergence plot", theme)
        self._edges = pyqtgraph.PlotCurveItem(), pyqtgraph.PlotCurveItem()
        self._band = pyqtgraph.FillBetweenItem(*self._edges)
        self.curve = pyqtgraph.PlotCurveItem(antialias=True)
        self.exact_line = pyqtgraph.InfiniteLine(angle=0)
        for item in (self._band, self.curve, self.exact_line):
            self._item.addItem(item)
        self._item.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        self._item.getAxis("left").setWidth(52)
        self._item.getAxis("left").enableAutoSIPrefix(False)
        self._item.getAxis("left").setStyle(maxTickLevel=0)

    @redrawable
    def show(
        self, colours: Colours, trail: Sequence[Beliefs], name: str, state: int, exact: float | None
    ) -> None:
        effort = [each.report.samples or each.report.iterations or 1 for each in trail]
        points = [each.lists(name) for each in trail]
        across, values = np.log10(effort), np.array([chances[state] for chances, _ in points])
        spread = np.array([2 * errors[state] if errors else 0 for _, errors in points])
        low, high = np.maximum(values - spread, 0), np.minimum(values + spread, 1)
        for edge, heights in zip(self._edges, (low, high)):
            edge.setData(across, heights)
        self._band.setBrush(colours.accent_wash)
        self.curve.setData(across, values, pen=pyqtgraph.mkPen(colours.accent, width=2))
        self.exact_line.setVisible(exact is not None)
        self.exact_line.setPos(exact or 0)
        self.exact_line.setPen(dashes(colours.text))
        decades = range(math.ceil(across[0]), math.floor(across[-1]) + 1)
        ticks: dict[float, str] = {n: power_of_ten(n) for n in decades}
        if len(ticks) < 2:
            ticks = {across[at]: big_number(effort[at]) for at in (0, -1)}
        self._label_axis("bottom", list(ticks.items()))
        extremes = [low.min(), high.max(), values[-1] if exact is None else exact]
        self._item.setRange(
            xRange=(across[0], max(across[-1], across[0] + 0.1)),
            yRange=(min(extremes) - 0.002, max(extremes) + 0.002),
            padding=0.08,
        )
