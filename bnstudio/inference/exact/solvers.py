"""The exact methods. All but enumeration are one plan and one executor, under different orders."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from bnstudio.graph.ordering.buckets import fill_buckets
from bnstudio.graph.ordering.greedy import Ordering
from bnstudio.graph.polytree import require_polytree
from bnstudio.inference.answers import Diagnostics
from bnstudio.inference.compile.compiled import Findings
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.exact.enumeration import log_joint
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.marginals import PlannedMarginals
from bnstudio.inference.exact.noisy_leaves import Planned, plan_marginals
from bnstudio.inference.exact.orders import given_order, heuristic_order
from bnstudio.inference.exact.planned_query import joint_of
from bnstudio.inference.exact.planner import Planner
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model.node import Array


def elimination(question: SolverInput) -> Iterator[Result]:
    """Variable elimination. For several posteriors, a reverse pass follows."""
    yield _by_plan(question, heuristic=None)


def junction_tree(question: SolverInput) -> Iterator[Result]:
    """Messages inward and then outward, which are the forward and the reverse pass."""
    yield _by_plan(question, heuristic=None, both_ways=True)


def sum_product(question: SolverInput) -> Iterator[Result]:
    dag = question.compiled.dag
    require_polytree(dag, dag.parents, "Sum-product")
    yield _by_plan(question, heuristic="polytree", both_ways=True)


def enumeration(question: SolverInput) -> Iterator[Result]:
    compiled, findings = question.compiled, question.findings
    network, evidence = compiled.plain_network, compiled.plain_evidence
    free, logs = log_joint(network, compiled.names(question.relevant), evidence, question.job)
    largest = float(logs.max())
    if largest == -math.inf:
        raise compiled.impossible()
    weights = np.exp(logs - largest)
    axis_of = {variable: axis for axis, variable in enumerate(compiled.numbers(free))}
    flat = np.zeros(question.starts[-1])
    for group, start, end in zip(question.groups, question.starts, question.starts[1:]):
        summed = np.einsum(weights, range(len(free)), [axis_of[v] for v in group if v in axis_of])
        cells = tuple(slice(None) if v in axis_of else findings.get(v, 0) for v in group)
        flat[start:end].reshape([compiled.sizes[v] for v in group])[cells] = summed / summed.sum()
    yield _exact(question, flat, largest + math.log(weights.sum()))


def _by_plan(question: SolverInput, heuristic: str | None, *, both_ways: bool = False) -> Result:
    compiled, targets, job = question.compiled, question.targets, question.job
    findings = compiled.known
    planner = Planner(compiled, Budget(question.settings.memory_limit), job)
    forward_only = len(question.groups) == 1 and not (both_ways and len(targets) == 1)
    kept = set(targets) if forward_only or not targets else set()
    sliced = {v: state for v, state in findings.items() if v not in kept} if kept else findings
    ordering, notices = _chosen_order(question, sliced, kept, heuristic)

    if forward_only or not targets:
        part = planner.part(
            FactorSet(compiled, question.relevant, sliced, kept), ordering, reverse=False
        )
        run = part.solve(compiled, job, keep=False)
        table, log_evidence = joint_of(run, targets)
        return _exact(question, table.ravel()[: question.starts[-1]], log_evidence, notices)

    planned: Planned
    if ordering:
        whole = planner.part(FactorSet(compiled, question.relevant, sliced), ordering, reverse=True)
        planned = PlannedMarginals(compiled, targets, [whole])
    else:
        planned = plan_marginals(planner, reusable=False)
    return _exact(question, *planned.compute(compiled, job), notices)


def _chosen_order(
    question: SolverInput, sliced: Findings, kept: set[int], heuristic: str | None
) -> tuple[Ordering | None, tuple[str, ...]]:
    """The order that the user or the method dictates, if either does."""
    compiled, typed, job = question.compiled, question.settings.order, question.job
    if typed is None and heuristic is None:
        return None, ()
    factors = compiled.factors(question.relevant, sliced, kept)
    order: Sequence[int]
    if typed is not None:
        required = {v for v in factors.hidden if v < len(compiled.network)} - set(question.targets)
        order, notices = given_order(compiled, factors, typed, required, job)
    else:
        assert heuristic
        order = heuristic_order(compiled, question.relevant, kept, factors, heuristic, job)
        notices = ()
    scopes = [tuple(bucket.scope) for bucket in fill_buckets(factors.scopes, order)[0]]
    entries = [math.prod(compiled.sizes[v] for v in scope) for scope in scopes]
    widest = max(zip(entries, scopes), default=(0, ()))[1]
    return Ordering(list(order), sum(entries), widest), notices


def _exact(
    question: SolverInput, flat: Array, log_evidence: float, notices: tuple[str, ...] = ()
) -> Result:
    # With no findings P(e) is 1 by definition, whatever the rounding.
    log_evidence = min(log_evidence, 0.0) if question.findings else 0.0
    return Result(flat, Diagnostics(log_evidence, question.settings.method, notices=notices))
