"""What the canvas picks out while something is explained."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Tone = Literal["plain", "accent", "finding", "problem", "faded"]
Edge = tuple[str, str]


class Tag(NamedTuple):
    text: str
    tone: Tone


class Focus(NamedTuple):
    tags: Mapping[str, Tag] = {}
    moral_edges: Sequence[Edge] = ()
    fill_edges: Sequence[Edge] = ()
    path: Sequence[str] = ()
