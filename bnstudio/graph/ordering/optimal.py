"""The best elimination order, by dynamic programming over subsets of the hidden variables.

The product at a step depends on which variables went before, but not on their order. So the best
cost of each subset follows from those of the subsets with one member fewer.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import TooCostly
from bnstudio.graph.ordering.buckets import Factors
from bnstudio.jobs import UNWATCHED, Job

MOST_HIDDEN = 22
_MASK_BITS = 64
_CHUNK_BITS = 11

Costs = NDArray[np.float64]


def optimal_order(factors: Factors, job: Job = UNWATCHED) -> list[int]:
    """The order with the smallest largest product and, among those, the smallest total."""
    hidden = sorted(factors.hidden)
    beside = {v for scope in factors.scopes if not set(scope).isdisjoint(hidden) for v in scope}
    variables = hidden + sorted(beside - set(hidden))
    if len(hidden) > MOST_HIDDEN or len(variables) > _MASK_BITS:
        raise TooCostly(
            f"The optimal order can be found for up to {MOST_HIDDEN} hidden variables, next to "
            f"{_MASK_BITS} in all. This query has {len(hidden):,}, next to {len(variables):,}."
        )
    subsets = _Subsets(factors, variables, len(hidden), job)
    largest = subsets.best(np.maximum)[-1]

    def total(before: Costs, product: Costs) -> Costs:
        return np.where(product <= largest * (1 + 1e-12), before + product, np.inf)

    totals = subsets.best(total)
    order, left = [], 2 ** len(hidden) - 1
    while left:
        # Walking back from the end, so a tie goes to the variable declared last.
        options = {}
        for bit in reversed(range(len(hidden))):
            if left >> bit & 1:
                before = np.array([left ^ 1 << bit])
                options[bit] = total(totals[before], subsets.product(bit, before))[0]
        last = min(options, key=options.__getitem__)
        order.append(hidden[last])
        left ^= 1 << last
    return order[::-1]


class _Subsets:
    """Subsets are masks, whose bit i stands for `variables[i]`. The hidden ones come first."""

    def __init__(self, factors: Factors, variables: list[int], count: int, job: Job) -> None:
        self._count = count
        self._job = job
        bit_of = {variable: bit for bit, variable in enumerate(variables)}
        kind: Any = np.uint32 if len(variables) <= 32 else np.uint64
        # joined[i, gone]: the scope of i's product, once the subset `gone` is eliminated.
        self._joined = joined = np.zeros((count, 2**count), dtype=kind)
        for scope in factors.scopes:
            bits = [bit_of[v] for v in scope if v in bit_of]
            joined[[bit for bit in bits if bit < count], 0] |= kind(sum(1 << bit for bit in bits))
        for bit in range(count):
            job.check()
            half, flag = 1 << bit, kind(1 << bit)
            for row in joined:
                merged = (row[:half] | joined[bit, :half]) ^ flag
                row[half : 2 * half] = np.where(row[:half] & flag, merged, row[:half])
        sizes = [factors.sizes[variable] for variable in variables]
        self._chunk_sizes = [
            functools.reduce(
                lambda table, size: np.concatenate([table, table * size]),
                sizes[start : start + _CHUNK_BITS],
                np.ones(1),
            )
            for start in range(0, len(sizes), _CHUNK_BITS)
        ]

    def product(self, bit: int, gone: NDArray[Any]) -> Costs:
        scope = self._joined[bit].take(gone)
        entries = np.ones(len(gone))
        for table in self._chunk_sizes:
            entries *= table.take(scope & (2**_CHUNK_BITS - 1))
            scope >>= _CHUNK_BITS
        return entries

    def best(self, combine: Callable[[Costs, Costs], Costs]) -> Costs:
        """The least cost of eliminating each subset."""
        costs = np.full(2**self._count, np.inf)
        costs[0] = 0
        members = np.bitwise_count(np.arange(len(costs)))
        for size in range(self._count):
            self._job.check()
            layer = np.flatnonzero((members == size) & (costs < np.inf))
            for bit in range(self._count):
                gone = layer[layer >> bit & 1 == 0]
                after = gone | 1 << bit
                through = combine(costs[gone], self.product(bit, gone))
                costs[after] = np.minimum(costs[after], through)
        return costs
