"""What a figure shows and where, worked out without fonts, for the exports that are plain text."""

import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from bnstudio.errors import InvalidQuery
from bnstudio.formats.common.writing import WriteOptions
from bnstudio.graph.dag import Dag
from bnstudio.layout.arrangement import arranged
from bnstudio.layout.inks import PAPER
from bnstudio.layout.lettering import shortened, text_width
from bnstudio.layout.nesting import frames, nested
from bnstudio.layout.node_view import Marks, Shape, view_in
from bnstudio.layout.routing import Box, Edges
from bnstudio.model.moments import moments
from bnstudio.model.node import Node
from bnstudio.model.project import Point, Project
from bnstudio.text import on_one_line, percentage, quoted

# All lengths are in points, for text of 9 points.
TITLE_HEIGHT, LINE_HEIGHT, PADDING, BAR_WIDTH, NUMBER_WIDTH = 20, 12, 6, 44, 38
_TYPE_SIZE, _LONGEST_NAME, _NOTE_COLUMNS = 9, 120, 48


class Bar(NamedTuple):
    state: str
    share: float
    number: str


class Card(NamedTuple):
    title: str
    shape: Shape
    fill: str
    marks: Marks
    bars: list[Bar]
    remarks: list[str]
    """Lines under the bars."""

    @property
    def state_width(self) -> float:
        return max(_width(bar.state) for bar in self.bars)

    @property
    def content(self) -> tuple[float, float]:
        """The width and height of what lies within the outline."""
        row = self.state_width + PADDING + BAR_WIDTH + NUMBER_WIDTH if self.bars else 18
        lines = len(self.bars) + len(self.remarks)
        width = max(row, *map(_width, (self.title, *self.remarks))) + 2 * PADDING
        return width, TITLE_HEIGHT + LINE_HEIGHT * lines + (PADDING / 2 if lines else 0)

    @property
    def size(self) -> tuple[float, float]:
        return self.shape.box((0, 0), self.content).size

    @property
    def ink(self) -> str:
        """A colour for text that can be read on the fill."""
        red, green, blue = bytes.fromhex(self.fill[1:])
        return PAPER["text" if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else "surface"]

    @property
    def bar_colour(self) -> str:
        if self.marks.finding is None:
            return PAPER["accent"]
        return PAPER["intervention" if self.marks.forced else "finding"]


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
    box: Box


class Figure(NamedTuple):
    """The parts of a diagram. A card or a caption comes with its centre, and y runs downward."""

    cards: list[tuple[Card, Point]]
    captions: list[tuple[Caption, Point]]
    frames: list[Frame]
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

    def edges_of(name: str) -> Edges:
        card, centre = drawn[network.numbers[name]]
        return card.shape.box(centre, card.content).edges

    nesting = nested([group.nodes for group in diagram.groups])
    boxes = frames(nesting, edges_of, PADDING, LINE_HEIGHT)
    framed = [
        Frame(_one_line(group.title), group.colour or PAPER["arrow"], box)
        for group, box in zip(diagram.groups, boxes)
    ]
    outer_first = [framed[nest.number] for nest in reversed(nesting)]
    return Figure(drawn, list(zip(captions, centres[len(cards) :])), outer_first)


def _card(project: Project, node: Node, options: WriteOptions) -> Card:
    """A node's card. Its marks are shown only along with the bars that they bear on."""
    view, marks, bars = view_in(project, node.name), Marks(), []
    remarks = [view.badge] if view.badge else []
    if (posterior := (options.posteriors or {}).get(node.name)) is not None:
        marks.follow(project, node)
        exact = options.exact or marks.finding is not None
        bars = _bars(node, posterior, exact)
        if found := moments(node, (bar.share for bar in bars)):
            remarks.append(found.text(exact=exact))
        remarks += map(_one_line, marks.remarks)
        for state, weight in enumerate(marks.weights):
            if not weight:
                bars[state] = bars[state]._replace(number="ruled out")
        if view.compact:
            bars = [max(bars, key=lambda bar: bar.share)]
    fill = project.diagram.colours.get(node.name, PAPER["surface"])
    return Card(_one_line(view.title), view.shape, fill, marks, bars, remarks)


def _bars(node: Node, posterior: Mapping[str, float], exact: bool) -> list[Bar]:
    shares = [float(posterior.get(state, -1)) for state in node.states]
    if not all(0 <= share <= 1 + 1e-9 for share in shares):
        raise InvalidQuery(f"The bars of {quoted(node.name)} need a probability for each state.")
    return [
        Bar(_one_line(title), share, ("" if exact else "≈") + percentage(min(share, 1)))
        for title, share in zip(node.state_titles, shares)
    ]


def _one_line(text: str) -> str:
    return shortened(on_one_line(text), _LONGEST_NAME)


def _wrapped(text: str) -> list[str]:
    paragraphs = map(on_one_line, text.split("\n"))
    return [line for part in paragraphs for line in textwrap.wrap(part, _NOTE_COLUMNS) or [""]]


def _width(text: str) -> float:
    return round(text_width(text, _TYPE_SIZE))
