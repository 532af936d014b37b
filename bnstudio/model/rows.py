"""Ways to bring rows of a table to a sum of 1. Each returns new rows."""

import numpy as np
from numpy.typing import NDArray

from bnstudio.model.numbers import remainder
from bnstudio.model.tables import Array, misses_one, row_sums

Cells = NDArray[np.bool_]

_MOST_EXACT_ROWS = 2000


def unfinished(rows: Array) -> Cells:
    return misses_one(row_sums(rows))


def scaled(rows: Array) -> Array:
    """Each row divided by its sum. A row of zeros becomes uniform."""
    sums = rows.sum(axis=-1, keepdims=True)
    uniform = np.full(rows.shape, 1 / rows.shape[-1])
    np.divide(rows, sums, out=uniform, where=sums > 0)
    return uniform


def with_remainder(rows: Array, takers: Cells) -> Array:
    """In each row the `takers` share what the other cells leave, if those sum to 1 or less."""
    kept = np.where(takers, 0.0, rows)
    counts = np.maximum(takers.sum(axis=1), 1)
    if len(rows) <= _MOST_EXACT_ROWS:
        shares = np.array([float(remainder(row) / int(n)) for row, n in zip(kept, counts)])
    else:
        # Rounding gives typed decimals their exact remainder too, and is far faster.
        shares = np.round(1 - kept.sum(axis=1), 15) / counts
    fits = shares > -1e-12
    return np.where(takers & fits[:, None], np.maximum(shares, 0)[:, None], rows)


def completed(rows: Array, chosen: Cells) -> Array:
    """The remainder goes to the `chosen` cells of a row if they are only some of it; or else to its
    zeros, if it falls short of 1; or else to its last cell."""
    takers = np.zeros(rows.shape, dtype=bool)
    takers[:, -1] = True
    zeros = (rows == 0) & (row_sums(rows) < 1)[:, None]
    for better in (zeros, chosen & ~chosen.all(axis=1, keepdims=True)):
        takers = np.where(better.any(axis=1, keepdims=True), better, takers)
    return with_remainder(rows, takers)


def with_typed_cells(rows: Array, typed: Cells, values: Array) -> Array:
    """The `typed` cells take their `values`. In a two-state row, the other cell follows."""
    changed = np.where(typed, values, rows)
    if rows.shape[1] == 2:
        # A number above 1 beside the typed one is a count, which is left to be scaled.
        lone = (typed.sum(axis=1) == 1) & (changed.max(axis=1) <= 1)
        changed[lone] = with_remainder(changed[lone], ~typed[lone])
    return changed
