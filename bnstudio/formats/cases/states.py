"""Which of a node's states each text in a column stands for."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

from bnstudio.formats.cases.columns import Column
from bnstudio.formats.cases.header import loose
from bnstudio.formats.cases.measures import in_intervals
from bnstudio.formats.cases.values import folded, is_number, numbers_in
from bnstudio.model import MISSING, Codes, Node
from bnstudio.model.cases import code_type

Value = TypeVar("Value")

UNMATCHED = -2
_INDEX = re.compile(r"\s*#(\d{1,9})\s*", re.ASCII)


def unambiguous(pairs: Iterable[tuple[str, Value]], key: Callable[[str], str]) -> dict[str, Value]:
    """Each value under its text's key, without the keys that several values share."""
    found: dict[str, set[Value]] = {}
    for text, value in pairs:
        found.setdefault(key(text), set()).add(value)
    return {text: values.pop() for text, values in found.items() if len(values) == 1}


def states_of(column: Column, node: Node) -> Codes:
    """For each text, a state's number, MISSING or UNMATCHED. The closest spelling wins."""
    numbers, exact = column.numbers, node.state_numbers
    states = np.full(len(numbers), UNMATCHED)
    named = numbers_in(node.states, None)
    for state in np.flatnonzero(~np.isnan(named)):
        if np.count_nonzero(named == named[state]) == 1:
            states[numbers == named[state]] = state
    if not np.isnan(numbers).all():
        if any(map(is_number, node.states)):
            spelt = np.array([exact.get(t, exact.get(t.strip(), UNMATCHED)) for t in column.texts])
            states = np.where(spelt == UNMATCHED, states, spelt)
        # Among measurements, a number that happens to be a state's name is a measurement too.
        if ((states == UNMATCHED) & ~np.isnan(numbers)).any():
            measured = in_intervals(numbers, node, UNMATCHED)
            states = np.where(measured == UNMATCHED, states, measured)

    titles = [
        (text, n) for n, state in enumerate(node.states) for text in (state, node.state_titles[n])
    ]
    by_name, by_title = unambiguous(exact.items(), folded), unambiguous(titles, folded)
    by_letters = unambiguous([pair for pair in titles if not is_number(pair[0])], _letters)
    for at in np.flatnonzero(states == UNMATCHED).tolist():
        text = column.texts[at]
        index = _INDEX.fullmatch(text)
        guesses = (
            exact.get(text),
            exact.get(text.strip()),
            by_name.get(folded(text)),
            by_title.get(folded(text)),
            MISSING if column.missing[at] else None,
            int(index[1]) if index and int(index[1]) < len(exact) else None,
            by_letters.get(_letters(text)),
        )
        states[at] = next((state for state in guesses if state is not None), UNMATCHED)
    return states.astype(code_type(len(exact) + 1))


def _letters(text: str) -> str:
    """Among digits a point or a space matters: "1.5 to 2" is not "15 to 2"."""
    return folded(text).replace("_", " ") if any(map(str.isdigit, text)) else loose(text)
