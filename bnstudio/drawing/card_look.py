"""What a card shows beside its words: its bars, its finding, its colour and any emphasis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from bnstudio.documents.focus import Tag
from bnstudio.drawing.card_shape import PERCENT_WIDTH, CardShape, font, summary_font
from bnstudio.drawing.colours import Colours, mixed
from bnstudio.inference.answers import Beliefs
from bnstudio.layout.node_view import Marks
from bnstudio.model import Node, Project
from bnstudio.model.moments import moments
from bnstudio.text import percentage


@dataclass
class CardLook(Marks):
    """A node's marks, with its colour and what the canvas adds."""

    tint: QColor | None = None
    selected: bool = False
    outline: QColor | None = None
    """Picks the card out, as part of a cycle, say."""
    tag: Tag | None = None
    bars: "Bars | None" = None
    stale: bool = False
    """Whether its bars are out of date."""
    hovered: bool = False
    hovered_state: int | None = None

    def follow(self, project: Project, node: Node, *, conditions: bool = True) -> None:
        super().follow(project, node, conditions=conditions)
        colour = project.diagram.colours.get(node.name)
        self.tint = QColor(colour) if colour else None

    def ink(self, colours: Colours) -> QColor | None:
        """The colour of whatever is known or done to this node, if anything is."""
        if self.forced:
            return colours.intervention
        return colours.finding if self.finding is not None or self.weights else None

    def bar_colour(self, colours: Colours) -> QColor:
        if self.finding is None:
            return colours.accent
        return colours.intervention if self.forced else colours.finding

    def finding_wash(self, colours: Colours) -> QColor:
        return colours.intervention_wash if self.forced else colours.finding_wash

    def wash(self, colours: Colours) -> QColor | None:
        """The card's fill. The user's colour is thinned, so that text on it stays legible."""
        if self.tag and (toned := colours.of_tone(self.tag.tone)):
            return toned[1]
        if self.finding is not None:
            return self.finding_wash(colours)
        if self.tint is None:
            return None
        share = 0.45 if colours.surface.lightness() > 128 else 0.28
        return mixed(self.tint, colours.surface, share)


@dataclass
class Bars:
    """A posterior, fitted to a card."""

    node: Node
    shape: CardShape
    values: Sequence[float]
    errors: Sequence[float] | None
    estimate: bool

    @cached_property
    def rects(self) -> list[QRectF]:
        return self._filling(self.shape.tracks)

    @cached_property
    def distant_rects(self) -> list[QRectF]:
        return self._filling(self.shape.distant_tracks)

    @cached_property
    def texts(self) -> list[tuple[QRectF, str]]:
        return [
            (QRectF(track.right(), track.y() - 5, PERCENT_WIDTH, 20), self._text(value))
            for track, value in zip(self.shape.tracks, self.values)
        ]

    @cached_property
    def summary(self) -> str:
        """For the line under the rows: a compact card's likeliest state, or the moments."""
        if self.shape.compact:
            best = max(range(len(self.values)), key=self.values.__getitem__)
            return self.shape.summary_of(best, self._text(self.values[best]))
        found = moments(self.node, self.values)
        return found.text(exact=not self.estimate) if found else ""

    @cached_property
    def summary_font(self) -> QFont:
        """Smaller where the numbers are long, since none of their digits can be left out."""
        usual = summary_font()
        needed = QFontMetricsF(usual).horizontalAdvance(self.summary) or 1
        share = self.shape.summary.width() / needed
        return usual if share >= 1 else font(int(usual.pixelSize() * share))

    @cached_property
    def whiskers(self) -> list[QLineF]:
        """Two standard errors to either side."""
        lines = []
        for track, value, error in zip(self.shape.tracks, self.values, self.errors or ()):
            if error:
                low, high = max(value - 2 * error, 0), min(value + 2 * error, 1)
                left, width, y = track.x(), track.width(), track.center().y()
                lines.append(QLineF(left + width * low, y, left + width * high, y))
        return lines

    def _filling(self, tracks: list[QRectF]) -> list[QRectF]:
        return [
            QRectF(track.x(), track.y(), track.width() * value, track.height())
            for track, value in zip(tracks, self.values)
            if value > 0.002
        ]

    def _text(self, value: float) -> str:
        return f"≈{value:.{0 if value >= 0.9995 else 1}%}" if self.estimate else percentage(value)


def bars_of(node: Node, shape: CardShape, look: CardLook, beliefs: Beliefs | None) -> Bars | None:
    """None unless the beliefs are about this node, with the states that it has now."""
    name = node.name
    if not (beliefs and name in beliefs and beliefs.network.states(name) == node.states):
        return None
    return Bars(node, shape, *beliefs.lists(name), not beliefs.exact and look.finding is None)
