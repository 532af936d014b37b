"""The named ways to choose an elimination order."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from bnstudio.graph.ordering.buckets import Factors
from bnstudio.graph.ordering.greedy import Ordering, Rule, greedy_order, log_sizes
from bnstudio.jobs import UNWATCHED, Job

# One more try must look likely to save more arithmetic than it takes. Ordering one variable takes
# about as long as 5,000 entries of a product do.
_ENTRIES_PER_VARIABLE_AND_TRY = 20_000
MOST_TRIES = 100
HOPELESS_ENTRIES = 10**13
"""No machine could run an order this costly, so it is not worth polishing."""


GREEDY_RULES: dict[str, Callable[[Sequence[int]], Rule]] = {
    "min-fill": lambda sizes: Rule([1] * len(sizes), [0] * len(sizes)),
    "weighted-min-fill": lambda sizes: Rule(sizes, [0] * len(sizes)),
    "min-degree": lambda sizes: Rule([0] * len(sizes), [1] * len(sizes)),
    "min-size": lambda sizes: Rule([0] * len(sizes), log_sizes(sizes)),
}


def search_order(
    factors: Factors,
    give_up_above: float = math.inf,
    most_tries: int = MOST_TRIES,
    job: Job = UNWATCHED,
) -> Ordering:
    """The cheapest of several greedy orders. A cheap problem gets one try, a costly one many."""
    rules = _varied_rules(factors.sizes)
    best = greedy_order(factors, next(rules), give_up_above, job)
    price = _ENTRIES_PER_VARIABLE_AND_TRY * len(factors.hidden)
    for tries in range(1, most_tries):
        hopeless = not best.complete or best.entries > HOPELESS_ENTRIES
        if best.entries <= tries * price or (hopeless and tries > 2):
            break
        job.check()
        bound = min(best.entries, give_up_above)
        found = greedy_order(factors, next(rules), bound, job)
        if found.complete:
            best = found
    return best


def _varied_rules(sizes: Sequence[int]) -> Iterator[Rule]:
    loads = log_sizes(sizes)
    ones = [1] * len(sizes)
    uniform = len(set(sizes) - {1}) < 2
    yield Rule(ones if uniform else sizes, loads)
    if not uniform:
        yield Rule(ones, loads)
    yield Rule([0] * len(sizes), loads)
    chance = random.Random(0)
    while True:
        for weights in (sizes, ones):
            yield Rule([round(w * chance.uniform(16, 24)) for w in weights], loads)
