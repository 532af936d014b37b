"""The geometry of a figure, which SVG and TikZ share. Text is sized by rule of thumb."""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.documents.tree import Figure, Link
from bnstudio.layout.routing import Box, Point, clear_bends, route

LINE_HEIGHT = 15
_LONGEST_LINE = 32


class Stroke(NamedTuple):
    """A quadratic curve."""

    link: Link
    start: Point
    via: Point
    end: Point

    @property
    def middle(self) -> Point:
        x, y = ((a + 2 * b + c) / 4 for a, b, c in zip(self.start, self.via, self.end))
        return x, y


def shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"


def text_width(line: str) -> float:
    wide = (unicodedata.east_asian_width(c) in "WF" for c in shortened(line))
    return sum(12.5 if is_wide else 8.4 if c.isupper() else 6.9 for c, is_wide in zip(line, wide))


def box_size(lines: Sequence[str]) -> tuple[float, float]:
    return math.ceil(max(map(text_width, lines)) + 18), LINE_HEIGHT * len(lines) + 10


def shapes_of(figure: Figure) -> tuple[list[Box], list[Stroke], tuple[float, float, float, float]]:
    """The boxes, the links, and the left, top, width and height that hold them all."""
    boxes = [Box(box.x, box.y, *(side / 2 for side in box_size(box.lines))) for box in figure.boxes]
    table, strokes = np.array(boxes).reshape(-1, 4), []
    ends = [(link.start, link.end) for link in figure.links]
    for link, bend in zip(figure.links, clear_bends(range(len(boxes)), boxes.__getitem__, ends)):
        if points := route(boxes[link.start], boxes[link.end], bend):
            strokes.append(Stroke(link, *points))
    labels = np.array([(*s.middle, text_width(s.link.label) / 2 + 4, 9) for s in strokes]).reshape(
        -1, 4
    )
    every = np.concatenate([table, labels]) if boxes else np.zeros((1, 4))
    low, high = (
        (every[:, :2] - every[:, 2:]).min(axis=0) - 3,
        (every[:, :2] + every[:, 2:]).max(axis=0) + 3,
    )
    return boxes, strokes, (*low.tolist(), *(high - low).tolist())
