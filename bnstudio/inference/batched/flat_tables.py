"""A network's tables end to end in one array, and the cells of it that cases pick."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnstudio.inference.answers import starts_of
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.model import Array

Indices = NDArray[np.intp]


class FlatTables:
    """Numbers the cells of the tables of `variables`, which hold all their own parents.

    One more cell, `spare`, comes last. It holds 1, and stands for a table that a case leaves out.
    """

    def __init__(self, compiled: Compiled, variables: Sequence[int]) -> None:
        self.compiled = compiled
        families, sizes = compiled.families, compiled.sizes
        self.variables = sorted(variables, key=lambda variable: -len(families[variable]))
        self.slot_of = {variable: slot for slot, variable in enumerate(self.variables)}
        """Each variable's row, in an array that has one for each."""
        self.shapes = {v: [sizes[member] for member in families[v]] for v in self.variables}
        entries = list(map(math.prod, self.shapes.values()))
        *starts, self.spare = starts_of(entries)
        self.spans = {v: slice(at, at + n) for v, at, n in zip(self.variables, starts, entries)}
        self._starts = np.array(starts, dtype=np.intp)[:, None]
        self._counting = np.arange(max(entries, default=0))
        # Every family's last member, then the last but one of those that have one, and so on.
        self._members: list[tuple[Indices, Indices]] = []
        for back in range(1, max(map(len, self.shapes.values()), default=0) + 1):
            long = [v for v in self.variables if len(families[v]) >= back]
            slots = [self.slot_of[families[v][-back]] for v in long]
            strides = [math.prod(self.shapes[v][::-1][: back - 1]) for v in long]
            self._members.append((np.array(slots), np.array(strides)[:, None]))

    def joined(self) -> Array:
        """The network's numbers."""
        numbers = np.ones(self.spare + 1)
        for variable in self.variables:
            self.table(numbers, variable)[...] = self.compiled.table(variable)
        return numbers

    def table(self, numbers: NDArray[Any], variable: int) -> NDArray[Any]:
        """A view of one table's part of `numbers`."""
        return numbers[self.spans[variable]].reshape(self.shapes[variable])

    def picked(self, states: NDArray[np.signedinteger]) -> Indices:
        """The cell of each table that each case picks. Both have a row for each variable."""
        cells: Indices = self._starts + states
        for slots, strides in self._members[1:]:
            cells[: len(slots)] += states[slots] * strides
        return cells

    def offsets(self, variable: int, members: Sequence[int]) -> Indices:
        """How far each combination of some members' states lies from that of their first states."""
        family, shape = self.compiled.families[variable], self.shapes[variable]
        whole = self._counting[: math.prod(shape)].reshape(shape)
        part = whole[tuple([slice(None) if member in members else 0 for member in family])]
        kept = [member for member in family if member in members]
        return part.transpose([kept.index(member) for member in members])
