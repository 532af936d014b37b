"""Cases as a bit for each state. A small family is counted fastest by their overlaps."""

from collections.abc import Sequence

import numpy as np

from bnstudio.model.cases import MISSING, Cases
from bnstudio.model.tables import Array


class CaseBits:
    """Of complete cases that each count once."""

    def __init__(self, cases: Cases) -> None:
        sizes = np.array([len(states) for states in cases.states.values()])
        padded = np.pad(cases.codes, ((0, 0), (0, -len(cases) % 64)), constant_values=MISSING)
        self._bits = [
            np.packbits(row == np.arange(size, dtype=row.dtype)[:, None], axis=1).view(np.uint64)
            for row, size in zip(padded, sizes)
        ]
        # A variable's last state gets what its others leave.
        self._states = np.concatenate([bits[:-1] for bits in self._bits])
        self._bounds = np.cumsum([0, *sizes - 1])
        variables = np.arange(len(sizes))
        self.owners = np.concatenate([variables.repeat(sizes - 1), variables])
        """The variable of each state that `counts` gives."""

    def counts(self, family: Sequence[int]) -> tuple[Array, Array]:
        """The cases in each cell of the family; and in each cell and state, by `owners`."""
        cells = self._bits[family[0]]
        for variable in family[1:]:
            cells = (cells[:, None] & self._bits[variable]).reshape(-1, cells.shape[1])
        totals = np.bitwise_count(cells).sum(axis=1, dtype=np.float64)
        shared = np.zeros((len(cells), 1 + len(self._states)))
        for cell in np.flatnonzero(totals).tolist():
            overlaps = np.bitwise_count(self._states & cells[cell])
            shared[cell, 1:] = overlaps.sum(axis=1, dtype=np.uint32)
        running = shared.cumsum(axis=1)[:, self._bounds]
        last = totals[:, None] - (running[:, 1:] - running[:, :-1])
        return totals, np.concatenate([shared[:, 1:], last], axis=1)
