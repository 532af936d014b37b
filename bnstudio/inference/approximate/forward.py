"""Draws many cases at once, parents first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.inference.compile.compiled import Compiled, Findings
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.jobs import Job
from bnstudio.model import Array

States = NDArray[np.intp]
"""A row for each variable and a column for each case."""

_LARGEST_BATCH = 2**14
_MOST_STATES_AT_ONCE = 2**24


def own_table(compiled: Compiled, variable: int) -> tuple[tuple[int, ...], Array]:
    """A variable's family and table. A blank one does not depend on its parents."""
    if compiled.is_blank(variable):
        size = compiled.sizes[variable]
        return (variable,), np.full(size, 1 / size)
    return compiled.families[variable], compiled.table(variable)


class _Draw(NamedTuple):
    slot: int
    parents: list[tuple[int, int]]
    """Each parent's slot, and its stride in `numbers`."""
    numbers: Array
    """Running sums, with rows padded to `width`; or, if clamped, the finding's log-likelihoods."""
    width: int
    clamped: int | None


class ForwardSampler:
    """A prior sampler. `clamped` variables are not drawn: they weight the case by their state."""

    def __init__(self, compiled: Compiled, variables: Sequence[int], clamped: Findings) -> None:
        self.slot_of = {variable: slot for slot, variable in enumerate(variables)}
        """Each variable's row in a batch of cases."""
        self.batch = max(64, min(_LARGEST_BATCH, _MOST_STATES_AT_ONCE // max(len(variables), 1)))
        self._draws = [
            self._prepare(compiled, v, clamped) for v in compiled.parents_first(variables)
        ]
        self.largest_log_weight = sum(
            float(draw.numbers.max()) for draw in self._draws if draw.clamped is not None
        )

    def draw(
        self,
        count: int,
        rng: "np.random.Generator",  # Quoted, or numpy.random would load at start-up.
        job: Job,
    ) -> tuple[States, Array]:
        """Cases, and the logarithm of each one's weight."""
        states = np.empty((len(self._draws), count), dtype=np.intp)
        log_weights = np.zeros(count)
        for slot, parents, numbers, width, clamped in self._draws:
            job.check()
            cell = np.zeros(count, dtype=np.intp)
            for parent, stride in parents:
                cell += states[parent] * stride
            if clamped is not None:
                states[slot] = clamped
                log_weights += numbers.take(cell)
                continue
            # A binary search along each case's own row.
            u, half = rng.random(count), width // 2
            while half:
                beyond = u >= numbers[half - 1 :].take(cell)
                cell += beyond * half if half > 1 else beyond
                half //= 2
            np.bitwise_and(cell, width - 1, out=states[slot])
        return states, log_weights

    def _prepare(self, compiled: Compiled, variable: int, clamped: Findings) -> _Draw:
        family, table = own_table(compiled, variable)
        rows = table.reshape(-1, table.shape[-1])
        if variable in clamped:
            width, numbers = 1, LOGARITHMS.lift(rows[:, clamped[variable]])
        else:
            width = 1 << (rows.shape[1] - 1).bit_length()
            sums = rows.cumsum(axis=1)
            numbers = np.ones((len(rows), width))
            # Ending at exactly 1 means that a last state with probability 0 is never drawn.
            numbers[:, : rows.shape[1]] = sums / sums[:, -1:]
        parents, stride = [], width
        for parent in reversed(family[:-1]):
            parents.append((self.slot_of[parent], stride))
            stride *= compiled.sizes[parent]
        return _Draw(self.slot_of[variable], parents, numbers.ravel(), width, clamped.get(variable))
