"""What a view shows of a node: which rows, under which labels, and how an edit goes back."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bnstudio.model import kinds
from bnstudio.model.frozen import EMPTY
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node, misses_one
from bnstudio.model.rows import Cells, with_typed_cells
from bnstudio.text import assignments

Filter = Mapping[str, Sequence[str]]
"""The states to show, of each parent that is filtered."""

_MOST_PREVIEW_ROWS, _MOST_PREVIEW_PARENTS = 100_000, 5


class Grid:
    """A full table, or those of its rows that a filter lets through."""

    last_title = "Sum"
    """Of the column after the states, if there is one."""
    widest_text = "0.000123456"
    certain = False
    """Whether each row is shown as a choice of one state."""
    brief = False
    """Whether one long label stands for all the parents."""

    def __init__(self, network: Network, variable: str, kept: Filter = EMPTY) -> None:
        self.network, self.node, self.kept = network, network.node(variable), kept
        self.titles: Sequence[str] = self.node.parents
        self.choices: list[Sequence[str]] = [kept.get(p, network.states(p)) for p in self.titles]
        self.length = math.prod(map(len, self.choices))
        self.typed_states: Sequence[int] = range(len(self.node.states))

    @property
    def outline(self) -> object:
        """Equal for grids that differ only in their numbers."""
        return type(self), self.node.name, self.node.states, self.titles, self.choices

    def given(self, row: int) -> dict[str, str]:
        states = []
        for choices in reversed(self.choices):
            row, at = divmod(row, len(choices))
            states.append(choices[at])
        return dict(zip(self.node.parents, reversed(states)))

    def labels(self, row: int) -> Sequence[str]:
        return list(self.given(row).values())

    def tip(self, row: int) -> str:
        return "\n".join(assignments(self.given(row).items()))

    def number(self, row: int) -> int:
        """Its number in the whole table."""
        return int(self._numbers[row]) if self.kept else row

    def place(self, number: int) -> int | None:
        """Where a row of the whole table is shown, if it is."""
        found = np.flatnonzero(self._numbers == number) if self.kept else [number]
        return int(found[0]) if len(found) else None

    @cached_property
    def rows(self) -> Array:
        rows = self.network.rows(self.node.name)
        return rows[self._numbers] if self.kept else rows

    def values(self, row: int) -> Array:
        return self.rows[row]  # type: ignore[no-any-return]

    def text(self, value: float) -> str:
        return f"{value:.6g}"

    def last_text(self, row: int) -> str:
        return f"{self.values(row).sum():.7g} ≠ 1" if self.unfinished(row) else "1"

    def unfinished(self, row: int) -> bool:
        return bool(self.node.unfinished_rows) and bool(misses_one(self.values(row).sum()))

    def faint(self, row: int, state: int) -> bool:
        return not self.node.filled_in

    def with_typed(self, rows: Array, typed: Cells, values: Array) -> Array:
        return with_typed_cells(rows, typed, values)

    def edited(self, rows: Array) -> Node:
        """The node, with these in place of the rows that are shown."""
        if self.kept:
            rows, shown = self.network.rows(self.node.name).copy(), rows
            rows[self._numbers] = shown
        return kinds.with_rows(self.network, self.node.name, rows, deterministic=self.certain)

    @cached_property
    def _numbers(self) -> NDArray[np.intp]:
        numbers = np.zeros(1, dtype=np.intp)
        for parent, choices in zip(map(self.network.node, self.node.parents), self.choices):
            chosen = [parent.state_numbers[state] for state in choices]
            numbers = np.add.outer(numbers * len(parent.states), chosen).ravel()
        return numbers


class OutcomeGrid(Grid):
    """A deterministic node, whose cells are chosen and not typed."""

    last_title, certain = "Outcome", True

    def __init__(self, network: Network, variable: str, kept: Filter = EMPTY) -> None:
        super().__init__(network, variable, kept)
        self.typed_states = ()

    def last_text(self, row: int) -> str:
        return self.node.states[self.values(row).argmax()]

    def faint(self, row: int, state: int) -> bool:
        return not self.values(row)[state]


class CauseGrid(Grid):
    """A noisy node's parameters."""

    last_title = ""

    def __init__(self, network: Network, variable: str) -> None:
        super().__init__(network, variable)
        assert self.node.noisy
        self._noisy, self._labels = self.node.noisy, kinds.cause_labels(network, variable)
        self.titles, self.choices = ("Cause", "State"), list(zip(*self._labels))
        self.length = len(self._labels)
        self.widest_text = max(["0.0000", *map(self.text, np.unique(self.rows))], key=len)
        self.typed_states = [state for state in self.typed_states if state != self._noisy.absent]

    def labels(self, row: int) -> Sequence[str]:
        return self._labels[row]

    def tip(self, row: int) -> str:
        parent, state = self._labels[row]
        cause = f"{parent}={state} were its only cause" if state else "no parent had any effect"
        return f"The chances of {self.node.name} if {cause}."

    @cached_property
    def rows(self) -> Array:
        return kinds.parameters(self._noisy)

    def faint(self, row: int, state: int) -> bool:
        return state == self._noisy.absent or not self.rows[row, state]

    def with_typed(self, rows: Array, typed: Cells, values: Array) -> Array:
        return np.where(typed, values, rows)

    def edited(self, rows: Array) -> Node:
        return kinds.with_parameters(self.network, self.node.name, rows, self._noisy.ranking)


class Preview(Grid):
    """Rows that are worked out as they are looked at, and cannot be edited."""

    last_title, widest_text = "", "0.00012"

    def __init__(
        self, network: Network, variable: str, row_at: Callable[[int], Array], kept: Filter = EMPTY
    ) -> None:
        super().__init__(network, variable, kept)
        self._row_at, self._known = row_at, dict[int, Array]()
        self.whole_length, self.length = self.length, min(self.length, _MOST_PREVIEW_ROWS)
        self.typed_states = ()

    def values(self, row: int) -> Array:
        if row not in self._known:
            self._known[row] = self._row_at(row)
        return self._known[row]

    def text(self, value: float) -> str:
        return f"{value:.4f}".rstrip("0").rstrip(".") if 0.001 <= value < 0.9999 else _brief(value)

    def number(self, row: int) -> int:
        return row

    def unfinished(self, row: int) -> bool:
        return False

    def faint(self, row: int, state: int) -> bool:
        return not self.values(row)[state]


class NoisyPreview(Preview):
    """Where there are many parents, one label names those at work, and calm rows come first."""

    def __init__(self, network: Network, variable: str, kept: Filter) -> None:
        super().__init__(network, variable, self._noisy_row, kept)
        assert self.node.noisy
        self._noisy, parents = self.node.noisy, self.node.parents
        self._calm = {
            parent: dict(zip(network.states(parent), cause[:, self._noisy.absent]))
            for parent, cause in zip(parents, self._noisy.causes)
        }
        self.brief = len(parents) > _MOST_PREVIEW_PARENTS
        if self.brief:
            self.titles = ("Causes at work",)
            self.choices = [
                sorted(states, key=self._calm[parent].__getitem__, reverse=True)
                for parent, states in zip(parents, self.choices)
            ]

    def labels(self, row: int) -> Sequence[str]:
        return [self.tip(row).replace("\n", ", ")] if self.brief else super().labels(row)

    def tip(self, row: int) -> str:
        if not self.brief:
            return super().tip(row)
        active = [(p, state) for p, state in self.given(row).items() if self._calm[p][state] < 1]
        return "\n".join(assignments(active)) or "none"

    def _noisy_row(self, row: int) -> Array:
        given = self.given(row).items()
        return self._noisy.rows_for(self.network.state_number(*pair) for pair in given)


def _brief(value: float) -> str:
    """Of a number near 0 or 1. Only what is certain reads as either."""
    return f"{value:.2g}" if value < 0.5 or value > 1 - 1e-15 else ">0.9999"


def grid_of(network: Network, variable: str, kept: Filter) -> Grid:
    node = network.node(variable)
    if node.noisy:
        return CauseGrid(network, variable)
    return (OutcomeGrid if node.deterministic else Grid)(network, variable, kept)
