"""Which of a node's intervals holds a number."""

import itertools
import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from bnstudio.model import Array, Node
from bnstudio.model.intervals import held_ends, named_intervals
from bnstudio.model.node import Interval

_MAY_BE_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)")


def intervals_of(node: Node) -> Mapping[str, Interval]:
    """Its own; or else those that several states' names spell, if they are plainly a scale.

    >>> intervals_of(Node("pH", ["below 6", "6 to 8", "unknown"]))
    {'below 6': (-inf, 6.0), '6 to 8': (6.0, 8.0)}
    """
    if node.intervals:
        return node.intervals
    named = {s: ends for state in node.states for s, ends in named_intervals([state]).items()}
    rising = sorted(named.values())
    ordered = all(a <= b for a, b in itertools.pairwise(itertools.chain(*rising)))
    scale = ordered and len(rising) == len(set(rising)) > 1 and any(a < b for a, b in rising)
    return named if scale and not any(map(_MAY_BE_THOUSANDS.search, named)) else {}


def in_intervals(numbers: Array, node: Node, otherwise: int) -> NDArray[np.intp]:
    """An interval holds the ends that its state's name says it does. Where the name is silent, it
    holds its lower end; and its upper end, if no other state does."""
    states = np.full(len(numbers), otherwise)
    # The strongest claim to each end: a point's, a name's, a lower end's, an upper end's.
    claims: list[tuple[int, float, int]] = []
    for name, (low, high) in reversed(list(intervals_of(node).items())):
        state = node.state_numbers[name]
        states[(low < numbers) & (numbers < high)] = state
        held = held_ends(node.state_titles[state]) | held_ends(name)
        for strength, end in enumerate((high, low)):
            if low == high or held.get(end, True):
                claims.append((3 if low == high else 2 if end in held else strength, end, state))
    inside = states != otherwise
    for strength, end, state in sorted(claims, key=lambda claim: claim[0]):
        states[(numbers == end) & (~inside | (strength > 1))] = state
    return states
