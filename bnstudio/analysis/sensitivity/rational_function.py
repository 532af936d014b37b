"""A probability as a function of each parameter: the ratio of two straight lines.

Small numbers are never found by subtracting large ones, so strong evidence costs no digits.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bnstudio.analysis.sensitivity.parameters import Block
from bnstudio.model import Array

Places = NDArray[np.intp]

_NEAR_ENOUGH = 1e-9


class Rows:
    """The rows of several tables, end to end."""

    def __init__(self, blocks: Sequence[Block], values: Array) -> None:
        self.values = values
        self._counts = np.array([block.size // block.width for block in blocks], np.intp)
        self._widths = np.array([block.width for block in blocks], np.intp).repeat(self._counts)
        self._starts = self._widths.cumsum() - self._widths
        self._left = _sums_of_others(values, self._widths)
        self._certain = np.flatnonzero(self._left == 0)
        self._certain_rows = np.searchsorted(self._starts, self._certain, "right") - 1
        self._left[self._certain] = 1

    def mean_of_others(self, gradient: Array) -> Array:
        """The mean over the rest of each entry's row: in proportion, or evenly if it is all 0."""
        means = _sums_of_others(gradient * self.values, self._widths) / self._left
        if self._certain.size:
            rest, rows = gradient.copy(), self._certain_rows
            rest[self._certain] = 0
            sums = np.add.reduceat(rest, self._starts)
            means[self._certain] = sums[rows] / (self._widths[rows] - 1)
        return means

    def from_other_rows(self, gradient: Array) -> Array:
        """For each entry, the part of the total that comes through its table's other rows."""
        through = np.add.reduceat(gradient * self.values, self._starts)
        return _sums_of_others(through, self._counts).repeat(self._widths)


class Line:
    """A sum of products as a function of each entry, given its total and its derivatives."""

    def __init__(self, rows: Rows, total: float, gradient: Array) -> None:
        self.total, self.own, self.others = total, gradient, rows.mean_of_others(gradient)
        self._rows = rows

    def at(self, places: Places, values: Array | float) -> Array:
        own, others = self.own[places], self.others[places]
        return np.asarray(self._fixed[places] + values * own + (1 - values) * others)

    @cached_property
    def _fixed(self) -> Array:
        return self._rows.from_other_rows(self.own)


class Dependence:
    """How a probability depends on `values`, from P(event, e) and P(not event, e) over P(e).

    At the `capped` places, both lines' gradients are scaled down to fit in a float.
    """

    def __init__(
        self, values: Array, holds: Line, fails: Line, rounding: float, capped: Places
    ) -> None:
        self.values, self._holds, self._fails, self._capped = values, holds, fails, capped
        self.probability = holds.total / (holds.total + fails.total)
        rises = fails.total * holds.own + holds.total * fails.others
        falls = fails.total * holds.others + holds.total * fails.own
        self.derivatives = rises - falls
        self.derivatives[np.abs(self.derivatives) <= rounding * (rises + falls)] = 0

    def reaching(self, probability: float, places: Places) -> tuple[Places, Array]:
        """Those of `places` that can give this probability, and the values that do."""

        def sides(values: Array | float) -> tuple[Array, Array]:
            holds, fails = self._holds.at(places, values), self._fails.at(places, values)
            return (1 - probability) * holds, probability * fails

        at_zero, at_one = (np.subtract(*sides(end)) for end in (0, 1))
        with np.errstate(all="ignore"):
            wanted = np.clip(at_zero / (at_zero - at_one), 0, 1) + 0.0
        # This also drops a value too near 1 for a float to hold.
        left, right = sides(wanted)
        able = np.abs(left - right) <= _NEAR_ENOUGH * (left + right)
        able &= ~np.isin(places, self._capped)
        return places[able], wanted[able]

    def between(self, places: Places, ends: Array) -> tuple[Array, Array]:
        """The probabilities at two values for each place, and how far apart they are."""
        holds, fails = self._holds.at(places, ends), self._fails.at(places, ends)
        totals = np.maximum(holds + fails, np.finfo(float).tiny)
        smaller = (holds if self.probability <= 0.5 else fails) / totals
        return holds / totals, np.abs(smaller[1] - smaller[0])


def _sums_of_others(numbers: Array, lengths: Places) -> Array:
    """For each number, the sum of the others in its stretch. None may be negative."""
    starts = lengths.cumsum() - lengths
    sums = np.add.reduceat(numbers, starts).repeat(lengths)
    others = sums - numbers
    # Taking the bulk of a sum from it would lose the digits of the rest.
    bulk = np.flatnonzero(others < 1e-3 * sums)
    rest = numbers.copy()
    rest[bulk] = 0
    others[bulk] = np.add.reduceat(rest, starts)[np.searchsorted(starts, bulk, "right") - 1]
    return np.asarray(others)
