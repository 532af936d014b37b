"""The few parameters of a noisy-MAX node. With two states it is a noisy-OR."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bnstudio.errors import InvalidNetwork
from bnstudio.model.rows import scaled
from bnstudio.model.tables import Array, frozen_numbers, misses_one, row_sums
from bnstudio.text import quoted


@dataclass(frozen=True, init=False, eq=False)
class NoisyMax:
    """Each parent and the leak draw an outcome of their own, and the node takes the strongest.

    >>> NoisyMax([[[0.8, 0.2], [0, 1]]], leak=[0.5, 0.5]).table.round(9).tolist()
    [[0.9, 0.1], [0.5, 0.5]]
    """

    causes: tuple[Array, ...]
    """`causes[i][s]` is the node's distribution if parent i, in state s, acted alone."""
    leak: Array
    """The node's distribution when no parent has any effect."""
    ranking: tuple[int, ...]
    """The node's state numbers, from the strongest to the absent one. By default, in order."""

    def __init__(
        self,
        causes: Iterable[ArrayLike],
        leak: ArrayLike,
        ranking: Iterable[int] | None = None,
        *,
        parents: Sequence[str] = (),
    ) -> None:
        """`parents` serves only to name a faulty cause."""
        leak = frozen_numbers(leak, "the leak")
        width = leak.size
        ranking = tuple(range(width) if ranking is None else map(int, ranking))
        if leak.ndim != 1 or not width or sorted(ranking) != list(range(width)):
            raise InvalidNetwork("The leak needs one number, and the ranking one place, per state.")
        blocks = [
            (f"the cause {quoted(parents[n])}" if parents else f"cause {n + 1}", cause)
            for n, cause in enumerate(causes)
        ]
        arrays = [(what, frozen_numbers(cause, what)) for what, cause in blocks]
        for what, rows in (*arrays, ("the leak", leak[None])):
            if rows.ndim != 2 or rows.shape[1] != width:
                raise InvalidNetwork(f"Each row of {what} needs {width} numbers, as the leak has.")
            for row in misses_one(row_sums(rows)).nonzero()[0]:
                total = rows[row].sum()
                raise InvalidNetwork(f"Row {row + 1} of {what} sums to {total:.8g}, not 1.")
        vars(self).update(causes=tuple(rows for _, rows in arrays), leak=leak, ranking=ranking)

    @property
    def absent(self) -> int:
        return self.ranking[-1]

    @property
    def no_effect(self) -> Array:
        """The row of a parent state that causes nothing."""
        return np.asarray(np.arange(len(self.leak)) == self.absent, dtype=np.float64)

    @cached_property
    def table(self) -> Array:
        """An axis for each parent, and then the node's. `Network.table` checks its size first."""
        table = scaled(self.leak)
        for cause in self.causes:
            table = self._stronger(table[..., np.newaxis, :], scaled(cause))
        table.setflags(write=False)
        return table

    def rows_for(self, parent_states: Iterable[int | NDArray[np.intp]]) -> Array:
        """One row of the full table or, given an array of states for each parent, many."""
        drawn = (scaled(cause[states]) for cause, states in zip(self.causes, parent_states))
        return reduce(self._stronger, drawn, scaled(self.leak))

    @cached_property
    def maximum(self) -> Array:
        """The table of a node that is the stronger of two others with these states."""
        certain = np.eye(len(self.leak))
        return self._stronger(certain[:, np.newaxis, :], certain)

    @cached_property
    def _weaker(self) -> Array:
        """Entry [i, j] is 1 if state i is weaker than state j."""
        place = np.argsort(self.ranking)
        return np.asarray(place[:, np.newaxis] > place, dtype=np.float64)

    def _stronger(self, one: Array, other: Array) -> Array:
        # Nothing is subtracted, so the smallest probabilities keep all their digits.
        return one * (other + other @ self._weaker) + (one @ self._weaker) * other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NoisyMax):
            return NotImplemented
        return (self.ranking, len(self.causes)) == (other.ranking, len(other.causes)) and all(
            map(np.array_equal, (self.leak, *self.causes), (other.leak, *other.causes))
        )

    def __hash__(self) -> int:
        return hash((self.ranking, len(self.causes)))

    def __reduce__(self) -> tuple[Any, ...]:
        return NoisyMax, (self.causes, self.leak, self.ranking)
