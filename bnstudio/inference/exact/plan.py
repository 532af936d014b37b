"""Refines the textbook's buckets into contractions of two tensors at a time.

A variable is summed out in the step that last needs it, so a bucket's full product is seldom
built. Each step is one batched matrix product. A plan depends on scopes and sizes alone.
"""

import math
from collections import Counter
from collections.abc import Sequence
from heapq import heapify, heappop, heapreplace
from itertools import chain, combinations
from typing import NamedTuple

from bnstudio.graph.ordering.buckets import Factors, Scope, fill_buckets

BYTES_PER_ENTRY = 8

_MOST_WEIGHED, _SMALLEST_WEIGHED = 6, 500
"""Weighing every pair pays only in a bucket with few tensors, one of them large."""


class Contraction(NamedTuple):
    """result[batch, rows, columns] = Σ over inner of left[batch, rows, inner] × right[…]."""

    left: int
    right: int
    result: int
    batch: int
    rows: int
    inner: int
    columns: int


class ContractionPlan:
    """A tree of contractions, whose tensors are numbered from the given factors on.

    Every tensor but the root feeds one step. It is made with its axes in the order of `scopes`, and
    used in the order of `layouts`. A tensor that is neither a factor nor a step's result is all
    ones, and serves to sum out a variable that only one tensor holds.
    """

    def __init__(self, factors: Factors, order: Sequence[int]) -> None:
        self.sizes = factors.sizes
        self.factor_count = len(factors.scopes)
        size_of = self.sizes.__getitem__
        self.scopes: list[Scope] = list(factors.scopes)
        self.layouts: list[Scope] = list(factors.scopes)
        self.entries = [math.prod(map(size_of, scope)) for scope in self.scopes]
        self.steps: list[Contraction] = []
        self.ones: list[int] = []
        self._holders = dict(Counter(chain.from_iterable(self.scopes)))
        for kept in self._holders.keys() - set(order):
            self._holders[kept] += 1

        self.buckets, rest = fill_buckets(factors.scopes, order)
        self.tensor_of = tensor_of = list(range(self.factor_count))
        """For each factor that `buckets` numbers, the tensor that holds it."""
        for variable, members, _ in self.buckets:
            tensor = self._multiply([tensor_of[member] for member in members])
            if variable in self.scopes[tensor]:
                tensor = self._contract(tensor, self._add_ones((variable,)))
            tensor_of.append(tensor)
        self.root = self._multiply([tensor_of[member] for member in rest] or [self._add_ones(())])

    def peak_bytes(self, *, reverse: bool) -> int:
        """The most memory that one run holds. The reverse pass needs every forward value."""
        entries = self.entries
        if reverse:
            return BYTES_PER_ENTRY * (sum(entries) + 3 * max(entries))
        live = peak = sum(entries[: self.factor_count])
        for left, right, result, *_ in self.steps:
            peak = max(peak, live + 2 * entries[result])
            live += entries[result] - entries[left] - entries[right]
        return BYTES_PER_ENTRY * peak

    def _multiply(self, tensors: list[int]) -> int:
        """The two smallest go first; among a few large ones, the two with the smallest result."""
        if len(tensors) < 3:
            return self._contract(*tensors) if len(tensors) == 2 else tensors[0]
        entries = self.entries
        heap = [(entries[tensor], tensor) for tensor in tensors]
        most_unweighed = _MOST_WEIGHED if max(heap)[0] > _SMALLEST_WEIGHED else 1
        heapify(heap)
        while len(heap) > most_unweighed:
            product = self._contract(heappop(heap)[1], heap[0][1])
            heapreplace(heap, (entries[product], product))
        left = [tensor for _, tensor in sorted(heap)]
        while len(left) > 1:
            pair = min(combinations(left, 2), key=self._result_entries) if len(left) > 2 else left
            left = [self._contract(*pair), *(tensor for tensor in left if tensor not in pair)]
        return left[0]

    def _result_entries(self, pair: tuple[int, int]) -> int:
        entries, scope = self.entries[pair[0]] * self.entries[pair[1]], self.scopes[pair[1]]
        for variable in self.scopes[pair[0]]:
            if variable in scope:
                entries //= self.sizes[variable] ** (2 if self._holders[variable] == 2 else 1)
        return entries

    def _contract(self, left: int, right: int) -> int:
        entries, sizes, holders = self.entries, self.sizes, self._holders
        if entries[left] < entries[right]:
            left, right = right, left
        right_scope = self.scopes[right]
        # Shared axes keep the order that they have in the larger tensor, which is dearer to move.
        batch: Scope = ()
        rows: Scope = ()
        inner: Scope = ()
        batch_size = inner_size = 1
        for variable in self.scopes[left]:
            if variable not in right_scope:
                rows += (variable,)
            elif holders[variable] == 2:
                inner += (variable,)
                inner_size *= sizes[variable]
            else:
                holders[variable] -= 1
                batch += (variable,)
                batch_size *= sizes[variable]
        shared, shared_size = batch + inner, batch_size * inner_size
        columns: Scope = ()
        if len(shared) < len(right_scope):
            columns = tuple([variable for variable in right_scope if variable not in shared])
        self.layouts[left] = batch + rows + inner
        self.layouts[right] = shared + columns
        row_count, column_count = entries[left] // shared_size, entries[right] // shared_size
        result = self._add(batch + rows + columns, batch_size * row_count * column_count)
        self.steps.append(
            Contraction(left, right, result, batch_size, row_count, inner_size, column_count)
        )
        return result

    def _add(self, scope: Scope, entries: int) -> int:
        self.scopes.append(scope)
        self.layouts.append(scope)
        self.entries.append(entries)
        return len(self.entries) - 1

    def _add_ones(self, scope: Scope) -> int:
        for variable in scope:
            self._holders[variable] += 1
        self.ones.append(self._add(scope, self.sizes[scope[0]] if scope else 1))
        return self.ones[-1]
