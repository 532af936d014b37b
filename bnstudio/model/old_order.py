"""Which way a node's states run, guessed from their numbers or their names."""

import math
import re
from collections.abc import Sequence

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.node import Array, Node
from bnstudio.text import names, quoted

Order = tuple[str, ...]
"""A node's states from the lowest (absent, false) to the highest."""

_LADDER = (
    "no n false f absent none never off zero nil negative neg inactive without not non - "
    "ok okay healthy working works intact safe clear",
    "negligible minimal trace tiny rare rarely",
    "low lo small mild minor slight light weak few little short poor bad cold slow young dry "
    "decreased reduced unlikely below under less",
    "medium med mid middle moderate average fair normal sometimes some partial warm maybe possible",
    "high hi large big severe major heavy strong many long good hot fast old wet increased "
    "elevated raised likely often above over more "
    "yes y true t present on positive pos active with + abnormal",
    "extreme critical catastrophic excellent huge always failed fails failure faulty broken",
)
_RUNGS = {word: rung for rung, words in enumerate(_LADDER) for word in words.split()}
_MIDDLE = 3
_LEADING_NUMBER = re.compile(r"(<|≤|below|under)?[\s=>≥\[(]*(-?\d+(?:\.\d+)?)")


def rising(node: Node) -> Order:
    """Where nothing tells, two states run as "yes, no" does, and more as "low … high" does.

    >>> rising(Node("A", ["Yes", "No"])), rising(Node("B", ["high", "low", "medium"]))
    (('No', 'Yes'), ('low', 'medium', 'high'))
    >>> rising(Node("C", ["pneumonia", "bronchitis", "no disease"]))
    ('no disease', 'bronchitis', 'pneumonia')
    """
    states = node.states
    if len(node.intervals) == len(states):
        return tuple(sorted(states, key=node.intervals.__getitem__))
    titles = [title.casefold() for title in node.state_titles]
    rungs = [_rung(title) for title in titles]
    if "normal" in titles and not any(rung in (0, 1, 2) for rung in rungs):
        rungs[titles.index("normal")] = 0
    for keys in ([_number(title) for title in titles], rungs):
        if not any(map(math.isnan, keys)) and len(set(keys)) == len(keys):
            return tuple(state for _, state in sorted(zip(keys, states)))
    first, last = (_MIDDLE if math.isnan(rung) else rung for rung in (rungs[0], rungs[-1]))
    order = states[::-1] if first > last or (first == last and len(states) == 2) else states
    # A state such as "none" is the lowest wherever it stands.
    return tuple(sorted(order, key=lambda state: rungs[node.state_numbers[state]] != 0))


def checked_order(node: Node, order: Sequence[str] | None) -> Order:
    """`order` if it is given, and otherwise the guess."""
    if order is None:
        return rising(node)
    if sorted(order) != sorted(node.states):
        raise InvalidNetwork(
            f"The order of {quoted(node.name)} must list each of its states once: "
            f"{names(node.states, 10)}.",
            node.name,
        )
    return tuple(order)


def levels(node: Node, order: Order) -> Array:
    """Each state's place in `order`, in equal steps from 0 to 1."""
    places = np.empty(len(order))
    places[[node.state_numbers[state] for state in order]] = np.linspace(0, 1, len(order))
    return places


def _rung(title: str) -> float:
    words = re.findall(r"[^\W_]+|^[+-]$", title)
    rung = next((_RUNGS[word] for word in words if word in _RUNGS), math.nan)
    return rung + math.copysign(0.5, rung - _MIDDLE) if "very" in words else rung


def _number(title: str) -> float:
    match = _LEADING_NUMBER.match(title)
    if not match:
        return math.nan
    return math.nextafter(float(match[2]), -math.inf) if match[1] else float(match[2])
