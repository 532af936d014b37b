"""What makes an array of numbers a table of probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bnstudio.errors import InvalidNetwork

Array = NDArray[np.float64]

ROW_TOLERANCE = 1e-6
"""A row whose sum is this close to 1 is good."""
LARGEST_NUMBER = 1e100
"""Keeps a row's sum finite, whatever is typed into it."""


def row_sums(table: Array) -> Array:
    # A product with ones is many times faster than sum() along a short last axis.
    width = table.shape[-1]
    return table.reshape(-1, width) @ np.ones(width)


def misses_one(sums: Array) -> NDArray[np.bool_]:
    # The slack admits a row such as 0.333333 three times, which misses by the tolerance exactly.
    return np.abs(sums - 1) > ROW_TOLERANCE * (1 + 1e-6)


def frozen_numbers(table: ArrayLike, what: str, node: str | None = None) -> Array:
    """A read-only copy. `what` names the table in an error, as in "the leak"."""
    try:
        numbers = np.array(table, dtype=np.float64, order="C", ndmin=1)
    except (ValueError, TypeError, OverflowError):
        raise InvalidNetwork(
            f"{what[0].upper()}{what[1:]} must be rows of numbers, all of one length.", node
        ) from None
    if numbers.size and not (numbers.min() >= 0 and numbers.max() <= LARGEST_NUMBER):
        flat = numbers.ravel()
        at = int(np.argmin((flat >= 0) & (flat <= LARGEST_NUMBER)))
        fault = "cannot be negative" if flat[at] < 0 else "is a number from 0 to 1"
        raise InvalidNetwork(
            f"Row {at // numbers.shape[-1] + 1} of {what} holds {flat[at]:g}, but a probability "
            f"{fault}.",
            node,
        )
    numbers.setflags(write=False)
    return numbers
