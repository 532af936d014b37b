"""Counts the cases in each combination of some variables' states."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bnstudio.model import MISSING, Array, Cases, Codes


def cell_numbers(columns: Sequence[Codes], sizes: Sequence[int]) -> NDArray[np.intp]:
    """Each case's place in a flat table over these variables, the last changing fastest."""
    cells = np.zeros(len(columns[0]), dtype=np.intp)
    for column, size in zip(columns, sizes):
        cells *= size
        cells += column
    return cells


def counts_in(columns: Sequence[Codes], sizes: Sequence[int], weights: Array | None) -> Array:
    """The counts, with an axis for each column. No value may be missing."""
    counts = np.bincount(cell_numbers(columns, sizes), weights, math.prod(sizes))
    return counts.astype(float, copy=False).reshape(sizes)


def recorded_rows(cases: Cases, family: Sequence[str], sizes: Sequence[int]) -> Array:
    """For each row of a table over `family`, its cases that have a value for every member."""
    if not all(member in cases.numbers for member in family):
        return np.zeros(math.prod(sizes[:-1]))
    columns = np.array([cases.column(member) for member in family])
    whole = (columns != MISSING).all(axis=0)
    weights = None if cases.weights is None else cases.weights[whole]
    return np.ravel(counts_in(list(columns[:, whole]), sizes, weights).sum(axis=-1))


def distinct(cases: Cases) -> tuple[Cases, NDArray[np.intp]]:
    """Cases that are alike as one that counts for them all, and where each case went."""
    sizes = [len(states) + (not cases.complete) for states in cases.states.values()]
    if math.prod(sizes) >= 2**62:
        # So many variables seldom repeat a case.
        return cases, np.arange(len(cases))
    keys = cell_numbers(list(cases.codes), sizes)
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    weights = np.bincount(places, cases.weights)
    return Cases(cases.states, cases.codes[:, firsts], weights, cases.row_numbers[firsts]), places
