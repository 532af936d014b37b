"""Greedy elimination orders.

This is the planner's hot loop, so it keeps each score up to date edge by edge and never recounts.
"""

import math
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bnstudio.graph.ordering.buckets import Factors, Scope
from bnstudio.jobs import UNWATCHED, Job

_LOG_UNIT = 2**20
_ABOVE_ANY_LOAD = 2**40


class Rule(NamedTuple):
    """Which variable goes next: least fill, then least load, then the first declared.

    Fill adds up, over the edges that eliminating a variable would add, the product of the
    `weights` at their ends. Load adds up the `loads` of the variable and its neighbours.
    """

    weights: Sequence[int]
    loads: Sequence[int]


def log_sizes(sizes: Sequence[int]) -> list[int]:
    """Loads that rank variables by the size of their product. Integers add up without drift."""
    logs = {size: round(math.log2(size) * _LOG_UNIT) for size in set(sizes)}
    return [logs[size] for size in sizes]


class Ordering(NamedTuple):
    order: list[int]
    entries: int
    """The sizes of all the products, added up."""
    widest: Scope
    """The variables of the largest product."""
    complete: bool = True
    """False if the search gave up at the product over `widest`."""


def greedy_order(
    factors: Factors, rule: Rule, give_up_above: float = math.inf, job: Job = UNWATCHED
) -> Ordering:
    """The order that `rule` gives, unless the products' entries pass `give_up_above`."""
    sizes, scopes, hidden = factors
    count = len(sizes)
    weights = rule.weights
    weight_of = weights.__getitem__ if max(weights, default=0) > 1 else None
    size_of = sizes.__getitem__
    # Fill, load and number are digits of one integer, which is the heap's whole entry.
    fill_unit = _ABOVE_ANY_LOAD * count
    loads = [load * count for load in rule.loads]
    score = [load + variable for variable, load in enumerate(loads)]
    neighbours: list[set[int]] = [set() for _ in sizes]
    weight_around = [0] * count

    def join(variables: set[int], rescored: set[int]) -> None:
        for a in variables:
            around_a = neighbours[a]
            for b in variables - around_a:
                if b == a:
                    continue
                around_b = neighbours[b]
                weight_a, weight_b, shared = weights[a], weights[b], 0
                if weight_a and (common := around_a & around_b):
                    shared = sum(map(weight_of, common)) if weight_of else len(common)
                    rescored |= common
                    filled = weight_a * weight_b * fill_unit
                    for c in common:
                        score[c] -= filled
                score[a] += weight_b * (weight_around[a] - shared) * fill_unit + loads[b]
                score[b] += weight_a * (weight_around[b] - shared) * fill_unit + loads[a]
                weight_around[a] += weight_b
                weight_around[b] += weight_a
                around_a.add(b)
                around_b.add(a)

    for scope in scopes:
        if len(scope) > 1:
            join(set(scope), set())

    waiting = set(hidden)
    heap = [score[variable] for variable in waiting]
    heapify(heap)
    order: list[int] = []
    entries = largest = 0
    widest: Scope = ()
    while waiting:
        key = heappop(heap)
        variable = key % count
        if score[variable] != key or variable not in waiting:
            continue
        waiting.remove(variable)
        order.append(variable)
        around = neighbours[variable]
        product = math.prod(map(size_of, around), start=sizes[variable])
        entries += product
        if product > largest:
            largest, widest = product, (variable, *around)
        if entries > give_up_above:
            return Ordering(order, entries, widest, complete=False)

        rescored = around
        if len(around) > 1 and (key >= fill_unit or not weights[variable]):
            job.check()
            rescored = set(around)
            join(around, rescored)
        weight, load = weights[variable], loads[variable]
        clique_weight = weight_around[variable] + weight
        for a in around:
            neighbours[a].remove(variable)
            outside = weight_around[a] + weights[a] - clique_weight
            score[a] -= weight * outside * fill_unit + load
            weight_around[a] -= weight
        for a in rescored:
            heappush(heap, score[a])
    return Ordering(order, entries, widest)
