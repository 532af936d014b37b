"""Which way a node's states run, where their numbers or their English names settle it."""

import math
import re
from collections.abc import Sequence

from bnstudio.errors import InvalidNetwork, UnsettledOrder
from bnstudio.model.definitions.family import Variable
from bnstudio.text import names, quoted

Order = tuple[str, ...]
"""A node's states from the lowest (absent, false) to the highest."""

_NEGATIVES = set("no false absent none never off nil negative inactive".split())
_LADDER = (
    " ".join(_NEGATIVES)
    + " n f neg - zero ok okay healthy working works running intact safe clear",
    "negligible minimal trace tiny rare rarely",
    "low lo small mild minor slight light weak few little short poor bad cold slow young dry "
    "decreased reduced unlikely below under less",
    "medium med mid middle moderate average fair normal sometimes some partial warm maybe possible",
    "high hi large big severe major heavy strong many long good hot fast old wet increased "
    "elevated raised likely often above over more "
    "yes y true t present on positive pos active + abnormal",
    "extreme critical catastrophic excellent huge always failed fails failure faulty broken",
)
_RUNGS = {word: rung for rung, words in enumerate(_LADDER) for word in words.split()}
_MIDDLE = 3
_NO_DEGREE = set("poor bad good excellent normal average decreased reduced".split())
"""Beside these, the highest state need not be the one that acts: a bad battery, or a good one?"""
_NO_ANSWER = re.compile(r"unknown|unsure|uncertain|missing|other|n/?a|\?|(do\w* )?no?t .*|don't .*")
_LEADING_NUMBER = re.compile(r"(<|≤|below|under)?[\s=>≥\[(]*(-?\d+(?:\.\d+)?)")


def settled_order(node: Variable) -> Order | None:
    """The states from low to high, or None if that would be a guess.

    >>> from bnstudio import Node
    >>> settled_order(Node("A", ["Yes", "No"])), settled_order(Node("B", ["high", "low", "medium"]))
    (('No', 'Yes'), ('low', 'medium', 'high'))
    >>> settled_order(Node("C", ["yes", "no", "unknown"])) is None
    True
    """
    states = node.states
    if len(states) == 1 or len(node.intervals) == len(states):
        return tuple(sorted(states, key=lambda state: node.intervals.get(state, (0, 0))))
    titles = [title.casefold().replace("_", " ").strip() for title in node.state_titles]
    for keys in (list(map(_number, titles)), _rungs(titles), _negated(titles)):
        if not any(map(math.isnan, keys)) and len(set(keys)) == len(keys):
            return tuple(state for _, state in sorted(zip(keys, states)))
    return None


def settled_presence(node: Variable) -> Order | None:
    """The states from absent to strongest, or None if it is a guess that the lowest is absent."""
    order = settled_order(node)
    if order is None:
        return None
    titles = dict(zip(node.states, node.state_titles))
    lowest, *higher = (titles[state].casefold() for state in order)
    # Codes such as 1 and 2 stand for yes and no as often as for no and yes.
    is_code = re.fullmatch(r"-?\d+", lowest) and int(lowest) != 0 and not node.intervals
    words = " ".join(higher if lowest == "normal" else [lowest, *higher]).split()
    return None if is_code or not _NO_DEGREE.isdisjoint(words) else order


def required_order(
    node: Variable, given: Sequence[str] | None, argument: str, *, presence: bool = False
) -> Order:
    """The order that is given, or else the settled one. Failing both, `argument` is asked for."""
    if given is not None:
        if sorted(given) != sorted(node.states):
            raise InvalidNetwork(
                f"The order of {quoted(node.name)} must list each of its states once: "
                f"{names(node.states, 10)}.",
                node.name,
            )
        return tuple(given)
    if order := (settled_presence if presence else settled_order)(node):
        return order
    doubt = "which of them means absent or false" if presence else "which way they run"
    raise UnsettledOrder(
        f"The states of {quoted(node.name)} are {names(node.states, 10)}, and their names do not "
        f"say {doubt}. Give {argument}.",
        node.name,
    )


def state_numbers(node: Variable, states: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(node.states.index, states))


def _rungs(titles: list[str]) -> list[float]:
    """Each title's place on the ladder. Words that all share, as in "low risk", are set aside."""
    phrases = [title.split() for title in titles]
    shared = set(phrases[0]).intersection(*phrases) - {"very"}
    rungs = []
    for phrase in phrases:
        words = [word for word in phrase if word not in shared]
        is_known = words and words[:-1] in ([], ["very"])
        rung: float = _RUNGS.get(words[-1], math.nan) if is_known else math.nan
        rungs.append(rung + math.copysign(0.5, rung - _MIDDLE) if len(words) > 1 else rung)
    if "normal" in titles and not any(rung < _MIDDLE for rung in rungs):
        rungs[titles.index("normal")] = 0
    return rungs


def _negated(titles: list[str]) -> list[float]:
    """Of two titles, one may deny the other: "none" and "rash", or "no rash" and "rash"."""
    if len(titles) == 2:
        for denial, other in (titles, titles[::-1]):
            denies = denial in _NEGATIVES or denial in (f"no {other}", f"not {other}")
            if denies and _RUNGS.get(other) != 0 and not _NO_ANSWER.fullmatch(other):
                is_judgement = denial not in _NEGATIVES and other in _RUNGS
                return [math.nan if is_judgement else float(t == other) for t in titles]
    return [math.nan]


def _number(title: str) -> float:
    match = _LEADING_NUMBER.match(title)
    if not match:
        return math.nan
    return math.nextafter(float(match[2]), -math.inf) if match[1] else float(match[2])
