"""An elimination order for a query: by a named heuristic, or as the user gives it."""

from collections import Counter
from collections.abc import Collection, Sequence

from bnstudio.errors import InvalidQuery
from bnstudio.graph.ordering.buckets import Factors, fill_buckets
from bnstudio.graph.ordering.greedy import greedy_order
from bnstudio.graph.ordering.optimal import optimal_order
from bnstudio.graph.ordering.search import GREEDY_RULES, search_order
from bnstudio.graph.polytree import leaves_inward, require_polytree
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.jobs import Job
from bnstudio.text import names, quoted, suggestion

HEURISTICS = ("auto", *GREEDY_RULES, "topological", "polytree", "optimal")


def heuristic_order(
    compiled: Compiled,
    variables: Sequence[int],
    targets: Collection[int],
    factors: Factors,
    heuristic: str,
    job: Job,
) -> list[int]:
    """The heuristic's order for `factors`: the tables of `variables`, summed down to `targets`."""
    if heuristic in GREEDY_RULES:
        rule = GREEDY_RULES[heuristic](factors.sizes)
        return greedy_order(factors, rule, job=job).order
    if heuristic == "auto":
        return search_order(factors, job=job).order
    if heuristic == "topological":
        return compiled.parents_first(factors.hidden)
    if heuristic == "optimal":
        return optimal_order(factors, job)
    if heuristic == "polytree":
        dag, among, hidden = compiled.dag, compiled.names(variables), set(factors.hidden)
        require_polytree(dag, among, "The leaves-inward order")
        inward = compiled.numbers(leaves_inward(dag, among, compiled.names(targets)))
        return [variable for variable in inward if variable in hidden]
    raise InvalidQuery(
        f"There is no heuristic {quoted(heuristic)}; there are {names(HEURISTICS, 10)}."
        + suggestion(heuristic, HEURISTICS)
    )


def given_order(
    compiled: Compiled, factors: Factors, order: Sequence[str], optional: Collection[int], job: Job
) -> tuple[list[int], tuple[str, ...]]:
    """The user's order with any other hidden variables after it, and a notice of names skipped.

    It must name each of the user's hidden variables that is not `optional`.
    """
    if isinstance(order, str):
        raise InvalidQuery("An order is a list of variables, not one text.")
    typed = compiled.numbers(order)
    if repeated := [name for name, count in Counter(order).items() if count > 1]:
        raise InvalidQuery(f"The order names {names(repeated)} more than once.")
    required = {variable for variable in factors.hidden if variable < len(compiled.network)}
    if missing := sorted(required.difference(typed, optional)):
        raise InvalidQuery(f"The order leaves out {names(compiled.names(missing))}.")
    hidden = set(factors.hidden)
    first = [variable for variable in typed if variable in hidden]
    skipped = compiled.names(variable for variable in typed if variable not in hidden)

    buckets, left = fill_buckets(factors.scopes, first)
    scopes = [*factors.scopes, *(tuple(b.scope - {b.variable}) for b in buckets)]
    rest = Factors(factors.sizes, [scopes[factor] for factor in left], hidden - set(first))
    return first + search_order(rest, job=job).order, skipping_notices(skipped)


def skipping_notices(skipped: Sequence[str]) -> tuple[str, ...]:
    notice = f"The order skips {names(skipped)}: a target, observed or pruned, so not summed out."
    return (notice,) if skipped else ()
