"""The textbook's steps of variable elimination, worked out from scopes alone.

The buckets are Dechter's: "Bucket elimination: a unifying framework for reasoning", Artificial
Intelligence 113, 1999.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bnstudio.errors import TooCostly

_MOST_LISTED = 2_000_000
"""Variables, over all the steps' scopes."""

Scope = tuple[int, ...]
"""A factor's variables, by number."""


class Factors(NamedTuple):
    """What ordering needs to know of a query. Variables are numbered in declaration order."""

    sizes: Sequence[int]
    scopes: Sequence[Scope]
    hidden: Collection[int]


class Bucket(NamedTuple):
    """One step: multiply the factors that mention `variable`, then sum it out.

    The given factors are numbered from 0, and each bucket's result takes the next number.
    """

    variable: int
    factors: list[int]
    scope: set[int]


def fill_buckets(scopes: Sequence[Scope], order: Sequence[int]) -> tuple[list[Bucket], list[int]]:
    """The buckets of `order`, and the factors that are left to multiply at the end.

    >>> fill_buckets([(0,), (0, 1), (1, 2)], order=[0, 1])
    ([Bucket(variable=0, factors=[0, 1], scope={0, 1}),
      Bucket(variable=1, factors=[2, 3], scope={1, 2})], [4])
    """
    last, listed = len(order), 0
    turn = dict.fromkeys((variable for scope in scopes for variable in scope), last)
    turn.update(zip(order, range(last)))
    turn_of = turn.__getitem__
    buckets = [Bucket(variable, [], set()) for variable in [*order, -1]]
    for number, scope in enumerate(scopes):
        _, factors, variables = buckets[min(map(turn_of, scope)) if scope else last]
        factors.append(number)
        variables.update(scope)
    for number, bucket in enumerate(buckets[:last], len(scopes)):
        result = bucket.scope - {bucket.variable}
        if (listed := listed + len(result)) > _MOST_LISTED:
            raise TooCostly(
                f"This order is too costly even to list: step {number - len(scopes) + 1:,} already "
                f"joins {len(bucket.scope):,} variables."
            )
        _, factors, variables = buckets[min(map(turn_of, result)) if result else last]
        factors.append(number)
        variables |= result
    return buckets[:last], buckets[last].factors
