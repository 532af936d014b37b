"""What a view shows of a node: which rows, under which labels, and how an edit goes back."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bnstudio.model import EMPTY, Array, Network, Node
from bnstudio.model.definitions.sheet import Combinations
from bnstudio.model.tables import misses_one
from bnstudio.text import assignments

Filter = Mapping[str, Sequence[str]]
"""The states to show, of each parent that is filtered."""

_MOST_PREVIEW_ROWS, _MOST_PREVIEW_PARENTS = 100_000, 5


class Grid:
    """The sheet of a node of any kind. If that is its full table, a filter may hide some rows."""

    brief = False
    """Whether one long label stands for all the parents."""

    def __init__(self, network: Network, variable: str, kept: Filter = EMPTY) -> None:
        self.network, self.node = network, network.node(variable)
        self.sheet = sheet = network.sheet(variable)
        self.titles, self._labels, self.kept = sheet.headings, sheet.labels, kept
        self.choices: Sequence[Sequence[str]]
        """The labels under each title."""
        self.widest_text = "0.000123456"
        if sheet.is_table:
            self.choices = [kept.get(p, network.states(p)) for p in self.titles]
            self._labels = Combinations(self.choices)
        else:
            self.choices, self.kept = list(zip(*sheet.labels)) or [()] * len(self.titles), EMPTY
            self.widest_text = max(["0.0000", *map(self.text, np.unique(sheet.given))], key=len)
        self.length = len(self._labels)
        states = () if sheet.certain else range(len(sheet.states))
        self.typed_states = [state for state in states if state != sheet.remainder_state]
        self.last_title = "Sum" if sheet.remainder_state is None else ""
        """Of the column after the states, if there is one."""
        if sheet.certain:
            self.last_title = sheet.choice

    @property
    def outline(self) -> object:
        """Equal for grids that differ only in their numbers."""
        names = self.node.name, self.node.states, self.titles, self.choices
        return type(self.node.definition), names, self.typed_states

    def number(self, row: int) -> int:
        """Its number in the whole sheet."""
        return int(self._numbers[row]) if self.kept else row

    def place(self, number: int) -> int | None:
        """Where a row of the whole sheet is shown, if it is."""
        found = np.flatnonzero(self._numbers == number) if self.kept else [number]
        return int(found[0]) if len(found) else None

    @cached_property
    def rows(self) -> Array:
        """The rows that are shown, with NaN in those that are not filled in."""
        return self.sheet.given[self._numbers] if self.kept else self.sheet.given

    def values(self, row: int) -> Array:
        return self.rows[row]  # type: ignore[no-any-return]

    def filled(self, row: int) -> bool:
        return not math.isnan(self.values(row)[0])

    def unfinished(self, row: int) -> bool:
        return self.number(row) in self._unfinished

    def faint(self, row: int, state: int) -> bool:
        """Whether a cell is worked out, or is a zero that would only distract."""
        if self.sheet.is_table and not self.sheet.certain:
            return False
        return state == self.sheet.remainder_state or not self.values(row)[state] > 0

    def label(self, row: int) -> Sequence[str]:
        return [self.tip(row)] if self.brief else self._labels[row]

    def tip(self, row: int) -> str:
        return self.sheet.row_name(self.number(row))

    def text(self, value: float) -> str:
        return f"{value:.6g}"

    def last_text(self, row: int) -> str:
        values = self.values(row)
        if not self.filled(row):
            return "not filled in"
        if self.sheet.certain:
            return self.node.states[values.argmax()]
        return f"{values.sum():.7g} ≠ 1" if misses_one(values.sum()) else "1"

    def edited(self, rows: Array) -> Node:
        """The node, with these in place of the rows that are shown."""
        numbers = self._numbers if self.kept else slice(None)
        return self.network.node_with_rows(self.node.name, numbers, rows)

    @cached_property
    def _unfinished(self) -> frozenset[int]:
        return frozenset(self.node.unfinished_rows)

    @cached_property
    def _numbers(self) -> NDArray[np.intp]:
        numbers = np.zeros(1, dtype=np.intp)
        for parent, choices in zip(map(self.network.node, self.node.parents), self.choices):
            chosen = [parent.state_numbers[state] for state in choices]
            numbers = np.add.outer(numbers * len(parent.states), chosen).ravel()
        return numbers


class Preview(Grid):
    """The full table that a sheet stands for. Its rows are worked out as they are looked at.

    `effects` says how much each state of each parent does. With them, where there are many parents,
    one label names those at work, and calm rows come first.
    """

    def __init__(
        self, network: Network, variable: str, kept: Filter, effects: Sequence[Sequence[float]]
    ) -> None:
        super().__init__(network, variable)
        self.titles, self.kept = self.node.parents, kept
        self.last_title, self.widest_text, self.typed_states = "", "0.00012", []
        self.choices = [kept.get(p, network.states(p)) for p in self.titles]
        self._effects = [dict(zip(network.states(p), e)) for p, e in zip(self.titles, effects)]
        self.brief = len(effects) > _MOST_PREVIEW_PARENTS
        if self.brief:
            self.titles = ("Parents at work",)
            self.choices = [
                sorted(states, key=effect.__getitem__)
                for states, effect in zip(self.choices, self._effects)
            ]
        self._labels, self._known = Combinations(self.choices), dict[int, Array]()
        self.whole_length = math.prod(map(len, self.choices))
        self.length = min(self.whole_length, _MOST_PREVIEW_ROWS)

    def number(self, row: int) -> int:
        return row

    def values(self, row: int) -> Array:
        if row not in self._known:
            self._known[row] = self._work_out(row)
        return self._known[row]

    def unfinished(self, row: int) -> bool:
        return False

    def faint(self, row: int, state: int) -> bool:
        return not self.values(row)[state] > 0

    def tip(self, row: int) -> str:
        given = list(zip(self.node.parents, self._labels[row]))
        if self.brief:
            given = [pair for pair, effect in zip(given, self._effects) if effect[pair[1]]]
        return ", ".join(assignments(given)) or "none"

    def text(self, value: float) -> str:
        if 0.001 <= value < 0.9999:
            return f"{value:.4f}".rstrip("0").rstrip(".")
        # Only what is certain reads as 0 or 1.
        return f"{value:.2g}" if value < 0.5 or value > 1 - 1e-15 else ">0.9999"

    def _work_out(self, row: int) -> Array:
        network, node = self.network, self.node
        states = tuple(map(network.state_number, node.parents, self._labels[row]))
        if node.filled_in and not node.unfinished_rows:
            return network.row(node.name, states)
        # Only the whole table tells which rows rest on a gap, so a huge one stays blank for now.
        if math.prod(network.shape(node.name)[:-1]) > _MOST_PREVIEW_ROWS:
            return np.full(len(node.states), np.nan)
        return np.asarray(self._given_table[states])

    @cached_property
    def _given_table(self) -> Array:
        return self.network.given_table(self.node.name)
