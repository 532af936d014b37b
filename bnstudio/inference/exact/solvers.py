"""The exact methods other than enumeration: one plan and one executor, under different orders."""

import math
from collections.abc import Iterator

from bnstudio.graph.ordering.buckets import fill_buckets
from bnstudio.graph.ordering.greedy import Ordering
from bnstudio.graph.polytree import require_polytree
from bnstudio.inference.compile.compiled import Findings
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.marginals import PlannedMarginals
from bnstudio.inference.exact.noisy_leaves import plan_marginals
from bnstudio.inference.exact.orders import given_order, heuristic_order
from bnstudio.inference.exact.planner import Planner
from bnstudio.inference.solver import Result, SolverInput


def sum_product(question: SolverInput) -> Iterator[Result]:
    dag = question.compiled.dag
    require_polytree(dag, dag.parents, "Sum-product")
    yield from elimination(question, heuristic="polytree", both_ways=True)


def elimination(
    question: SolverInput, *, heuristic: str | None = None, both_ways: bool = False
) -> Iterator[Result]:
    """Variable elimination. For several posteriors, or with `both_ways`, a reverse pass follows.

    The forward and the reverse pass are a junction tree's messages inward and outward.
    """
    compiled, targets, job = question.compiled, question.targets, question.job
    planner = Planner(compiled, job, question.settings.memory_limit)
    one_group = len(question.groups) == 1 and not (both_ways and len(targets) == 1)
    forward_only = one_group or not targets
    kept = set(targets) if forward_only else set()
    sliced = {v: state for v, state in compiled.known.items() if v not in kept}
    ordering, notices = _chosen_order(question, sliced, kept, heuristic)
    if forward_only or ordering:
        factor_set = FactorSet(compiled, compiled.relevant, sliced, kept)
        part = planner.part(factor_set, ordering, reverse=not forward_only)

    if forward_only:
        run, root = part.solve(compiled, job, keep=False), part.plan.root
        weights, log_largest = run.as_floats(root, run.values[root], targets)
        flat = (weights / weights.sum()).ravel()[: question.starts[-1]]
        log_evidence = log_largest + math.log(weights.sum() / weights.max())
    elif ordering:
        flat, log_evidence = PlannedMarginals(compiled, targets, [part]).compute(compiled, job)
    else:
        flat, log_evidence = plan_marginals(planner, reusable=False).compute(compiled, job)
    result = Result(flat, question.report(log_evidence, exact=True))
    yield result.noting(*notices) if notices else result


def _chosen_order(
    question: SolverInput, sliced: Findings, kept: set[int], heuristic: str | None
) -> tuple[Ordering | None, tuple[str, ...]]:
    """The order that the user or the method dictates, if either does."""
    compiled, typed, job = question.compiled, question.settings.order, question.job
    if typed is None and heuristic is None:
        return None, ()
    factors = compiled.factors(compiled.relevant, sliced, kept)
    if typed is not None:
        order, notices = given_order(compiled, factors, typed, question.targets, job)
    else:
        assert heuristic
        order = heuristic_order(compiled, compiled.relevant, kept, factors, heuristic, job)
        notices = ()
    scopes = [tuple(bucket.scope) for bucket in fill_buckets(factors.scopes, order)[0]]
    entries = [math.prod(compiled.sizes[v] for v in scope) for scope in scopes]
    widest = max(zip(entries, scopes), default=(0, ()))[1]
    return Ordering(order, sum(entries), widest), notices
