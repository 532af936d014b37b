"""Finds a node's rows in a sheet, wherever people have moved them and however they spell them."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bnstudio.errors import Error
from bnstudio.formats.workbook.form import Form
from bnstudio.jobs import Job
from bnstudio.model.kinds import LEAK
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.text import names, quoted, suggestion

_PROBABILITY_OF = re.compile(r"\s*P\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)


class RowFault(Error):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"row {line}: {cause}")


class Entry(NamedTuple):
    line: int
    """The sheet's own number for the row."""
    row: int
    cells: list[str]


def folded(text: str) -> str:
    return " ".join(text.split()).casefold()


class Names:
    """Finds a name as it is; or in another case or spacing; or as the number that it looks like."""

    def __init__(self, choices: Sequence[str], what: str = "") -> None:
        self._choices, self._what = choices, what
        self._places: dict[object, list[int]] = defaultdict(list)
        for at, choice in enumerate(choices):
            for key in _spellings(choice):
                self._places[key].append(at)
        self.find = cache(self._find)

    def _find(self, text: str) -> int | None:
        found = next(filter(None, map(self._places.get, _spellings(text))), ())
        return found[0] if len(found) == 1 else None

    def require(self, text: str) -> int:
        if (found := self.find(text)) is not None:
            return found
        if not text.strip():
            raise Error(f"{self._what} is missing.")
        offer = suggestion(text, self._choices) or f" There are {names(self._choices)}."
        raise Error(f"{quoted(text)} is not {self._what}.{offer}")


def _spellings(text: str) -> Iterator[object]:
    yield "exact", text
    yield folded(text)
    with contextlib.suppress(BadNumber):
        yield parse_probability(text)


def entries(form: Form, lines: list[list[str]], job: Job) -> Iterator[Entry]:
    """The rows that have something filled in."""
    heading, places = _heading(form, lines)
    keys, columns = places[: len(form.keys)], places[len(form.keys) :]
    find_row, seen = _RowFinder(form), dict[int, int]()
    above = [""] * len(keys)
    for at, line in enumerate(lines):
        job.check()
        labels, cells = [line[c] for c in keys], [line[c] for c in columns]
        if at > heading and any(labels[-1:]):
            # A merged cell, or one left blank to mean "as above", has its text in its first row.
            labels = above = [label or last for label, last in zip(labels, above)]
        if not "".join(cells).strip() or all(line[c] == lines[heading][c] for c in places):
            continue
        try:
            row = find_row(labels)
        except Error as error:
            # Above the heading are titles, and any rows that were sorted together with it.
            if at < heading or _is_remark(form, labels, cells):
                continue
            raise RowFault(at + 1, error) from None
        if not keys and (seen or at < heading) and _is_remark(form, labels, cells):
            continue
        if row in seen:
            raise RowFault(at + 1, f"is for the same row of the table as row {seen[row]}.")
        seen[row] = at + 1
        yield Entry(at + 1, row, cells)


def _is_remark(form: Form, labels: list[str], cells: list[str]) -> bool:
    """Words with no labels beside them, which are neither a number nor an outcome."""
    if any(labels):
        return False
    if form.node.deterministic:
        return Names(form.node.states).find(cells[0]) is None
    return not any(isinstance(key, float) for cell in cells for key in _spellings(cell))


class _RowFinder:
    def __init__(self, form: Form) -> None:
        self._form, parents = form, form.node.parents
        self._sizes = [len(form.network.states(parent)) for parent in parents]
        self._parents = Names(parents, f"a parent of {quoted(form.node.name)}")
        self._states = [Names(form.network.states(p), f"a state of {quoted(p)}") for p in parents]

    def __call__(self, labels: list[str]) -> int:
        if self._form.node.noisy:
            cause, state = labels
            if folded(cause) == folded(LEAK) and not state.strip():
                return self._form.length - 1
            at = self._parents.require(cause)
            return sum(self._sizes[:at]) + self._states[at].require(state)
        row = 0
        for size, states, label in zip(self._sizes, self._states, labels):
            row = row * size + states.require(label)
        return row


def _heading(form: Form, lines: list[list[str]]) -> tuple[int, list[int]]:
    """Which line is the heading, and where it has each of the form's columns."""
    keys = Names(form.keys)
    columns = Names(
        form.columns if form.node.deterministic else [form.node.states[n] for n in form.states]
    )
    wanted = [*form.keys, *form.columns]
    best: tuple[int, dict[int, int]] = 0, {}
    # A state may be headed P(yes) or just yes, but a row of data can look like the second.
    for bare in (False, True):
        for at, line in enumerate(lines):
            found: dict[int, int] = {}
            for across, cell in enumerate(line):
                inner = _PROBABILITY_OF.fullmatch(cell)
                column = (
                    columns.find(inner[1] if inner else cell)
                    if inner or bare or form.node.deterministic
                    else None
                )
                meanings = [keys.find(cell), None if column is None else len(form.keys) + column]
                meant = [meaning for meaning in meanings if meaning is not None]
                if free := [meaning for meaning in meant if meaning not in found]:
                    found[free[0]] = across
                elif meant and inner:
                    raise RowFault(at + 1, f"two columns are headed {quoted(cell)}.")
            if len(found) == len(wanted):
                _refuse_other_states(form, at, line, set(found.values()))
                return at, [found[number] for number in range(len(wanted))]
            if len(found) > len(best[1]):
                best = at, found
    missing = names(title for number, title in enumerate(wanted) if number not in best[1])
    advice = "If the node's kind, parents or states have changed, write a new workbook."
    if best[1]:
        raise RowFault(best[0] + 1, f"the heading has no column {missing}. {advice}")
    raise Error(f"has no heading with {missing}. {advice}")


def _refuse_other_states(form: Form, at: int, heading: list[str], used: set[int]) -> None:
    """Other columns are notes, but the numbers under P(…) would be lost."""
    states = Names(form.node.states)
    for across, cell in enumerate(heading):
        inner = _PROBABILITY_OF.fullmatch(cell)
        if inner and across not in used and states.find(inner[1]) is None:
            raise RowFault(
                at + 1, f"{quoted(form.node.name)} has no state for the column {quoted(cell)}."
            )
