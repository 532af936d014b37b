"""What a figure shows and where, worked out without fonts, for the exports that are plain text."""

import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bnstudio.errors import InvalidQuery
from bnstudio.formats.common.writing import WriteOptions
from bnstudio.graph.dag import Dag
from bnstudio.layout.arrangement import arranged
from bnstudio.layout.nesting import nested
from bnstudio.model.kinds import kind_name, kind_of
from bnstudio.model.moments import moments
from bnstudio.model.node import Node
from bnstudio.model.project import Group, Point, Project
from bnstudio.text import on_one_line, percentage, quoted

# All lengths are in points, for text of 9 points.
TITLE_HEIGHT, LINE_HEIGHT, PADDING, BAR_WIDTH, NUMBER_WIDTH = 20, 12, 6, 44, 38
INK, FILL, BAR_COLOUR, FINDING_COLOUR = "#333333", "#ffffff", "#4477aa", "#cc8800"
INTERVENTION_COLOUR = "#7a3eb1"
_GROUP_COLOUR = "#8a8f99"
_CHARACTER_WIDTH, _LONGEST_NAME, _NOTE_COLUMNS = 5.4, 120, 48


class Bar(NamedTuple):
    state: str
    share: float
    number: str


class Card(NamedTuple):
    name: str
    title: str
    bars: list[Bar]
    fill: str
    observed: bool
    forced: bool
    """By an intervention, which cuts the arrows into it."""
    remarks: list[str]
    """Lines under the bars."""

    @property
    def state_width(self) -> float:
        return max(_width(bar.state) for bar in self.bars)

    @property
    def size(self) -> tuple[float, float]:
        row = self.state_width + PADDING + BAR_WIDTH + NUMBER_WIDTH if self.bars else 18
        lines = len(self.bars) + len(self.remarks)
        width = max(row, *map(_width, (self.title, *self.remarks))) + 2 * PADDING
        return width, TITLE_HEIGHT + LINE_HEIGHT * lines + PADDING / 2 * bool(lines)

    @property
    def ink(self) -> str:
        """A colour for text that can be read on the fill."""
        red, green, blue = bytes.fromhex(self.fill[1:])
        return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else FILL

    @property
    def bar_colour(self) -> str:
        if self.forced:
            return INTERVENTION_COLOUR
        return FINDING_COLOUR if self.observed else BAR_COLOUR


class Caption(NamedTuple):
    """A note, broken into lines."""

    lines: list[str]

    @property
    def size(self) -> tuple[float, float]:
        return max(*map(_width, self.lines), 1), LINE_HEIGHT * len(self.lines)


class Frame(NamedTuple):
    """A group's box."""

    title: str
    colour: str
    size: tuple[float, float]


class Figure(NamedTuple):
    """Each part comes with its centre, and y runs downward."""

    cards: list[tuple[Card, Point]]
    captions: list[tuple[Caption, Point]]
    frames: list[tuple[Frame, Point]]
    """The outer ones first."""


def figure_of(project: Project, options: WriteOptions) -> Figure:
    network, diagram = project.network, project.diagram
    cards = [_card(project, node, options) for node in network.nodes]
    captions = [Caption(_wrapped(note.text)) for note in diagram.notes]
    # Notes are kept clear of the cards by being arranged with them, so all go by number.
    parts: list[Card | Caption] = [*cards, *captions]
    sizes = {str(number): part.size for number, part in enumerate(parts)}
    parents: dict[str, tuple[str, ...]] = dict.fromkeys(sizes, ())
    for key, node in zip(sizes, network.nodes):
        parents[key] = tuple(str(network.numbers[parent]) for parent in node.parents)
    wanted = [*map(diagram.positions.get, network), *(note.position for note in diagram.notes)]
    given = {key: at for key, at in zip(sizes, wanted) if at}
    placed = arranged(Dag(parents), sizes, given, apart=True)
    centres = [placed[key] for key in sizes]
    drawn = list(zip(cards, centres))
    frames = _frames(diagram.groups, {card.name: (card.size, at) for card, at in drawn})
    return Figure(drawn, list(zip(captions, centres[len(cards) :])), frames)


def _frames(
    groups: Sequence[Group], cards: Mapping[str, tuple[tuple[float, float], Point]]
) -> list[tuple[Frame, Point]]:
    frames: dict[int, tuple[Frame, Point]] = {}
    for number, nodes, inner in nested([group.nodes for group in groups]):
        parts = [
            *(cards[name] for name in nodes),
            *((frames[n][0].size, frames[n][1]) for n in inner),
        ]
        xs, ys = (
            [at[axis] + side * (size[axis] / 2 + PADDING) for size, at in parts for side in (-1, 1)]
            for axis in (0, 1)
        )
        left, right, top, bottom = min(xs), max(xs), min(ys) - LINE_HEIGHT, max(ys)
        title, _, colour = groups[number]
        frame = Frame(_one_line(title), colour or _GROUP_COLOUR, (right - left, bottom - top))
        frames[number] = frame, ((left + right) / 2, (top + bottom) / 2)
    return list(reversed(frames.values()))


def _card(project: Project, node: Node, options: WriteOptions) -> Card:
    """Findings and interventions are shown only along with the bars that they lead to."""
    posterior, title = (options.posteriors or {}).get(node.name), _one_line(node.title)
    fill = project.diagram.colours.get(node.name, FILL)
    remarks = [] if kind_of(node) == "table" else [kind_name(node)]
    if posterior is None:
        return Card(node.name, title, [], fill, False, False, remarks)
    seen, weights, done = project.conditions.on(node.name)
    observed = seen is not None or done is not None
    bars = _bars(node, posterior, options.exact or observed)
    if found := moments(node, (bar.share for bar in bars)):
        remarks.append(found.text(exact=options.exact or observed))
    if weights:
        bars = [
            bar if weight else bar._replace(number="ruled out")
            for bar, weight in zip(bars, weights)
        ]
        if len({*weights} - {0}) > 1:
            remarks.append(_one_line("likelihood " + " : ".join(f"{w:.3g}" for w in weights)))
    if done is not None:
        remarks.append("set by intervention")
    if node.name in project.diagram.compact:
        bars = [max(bars, key=lambda bar: bar.share)]
    return Card(node.name, title, bars, fill, observed, done is not None, remarks)


def _bars(node: Node, posterior: Mapping[str, float], exact: bool) -> list[Bar]:
    shares = [float(posterior.get(state, -1)) for state in node.states]
    if not all(0 <= share <= 1 + 1e-9 for share in shares):
        raise InvalidQuery(f"The bars of {quoted(node.name)} need a probability for each state.")
    return [
        Bar(_one_line(title), share, ("" if exact else "≈") + percentage(min(share, 1)))
        for title, share in zip(node.state_titles, shares)
    ]


def _one_line(text: str) -> str:
    shown = on_one_line(text)
    return shown if len(shown) <= _LONGEST_NAME else f"{shown[: _LONGEST_NAME - 1]}…"


def _wrapped(text: str) -> list[str]:
    paragraphs = map(on_one_line, text.split("\n"))
    return [line for part in paragraphs for line in textwrap.wrap(part, _NOTE_COLUMNS) or [""]]


def _width(text: str) -> float:
    wide = sum(c.isupper() / 4 + (unicodedata.east_asian_width(c) in "WF") for c in text)
    return round(_CHARACTER_WIDTH * (len(text) + wide))
