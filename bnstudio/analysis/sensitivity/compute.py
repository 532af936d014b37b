"""How a probability depends on every parameter, from two reverse passes on one plan.

When one entry of a row moves and the others follow in proportion, P(event, e) and P(not event, e)
are both linear in it. Each gets a pass of its own, so that neither loses digits to the other.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import numpy as np

from bnstudio.analysis.sensitivity.parameters import Block, blocks_of
from bnstudio.analysis.sensitivity.rational_function import Dependence, Line, Rows
from bnstudio.analysis.sensitivity.result import Sensitivity
from bnstudio.analysis.setup import Setup
from bnstudio.errors import InvalidQuery
from bnstudio.inference.answers import starts_of
from bnstudio.inference.compile.compiled import Findings, Numbered
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.perturbed_runs import PerturbedRuns
from bnstudio.inference.exact.planner import Planner
from bnstudio.inference.notation import query_text
from bnstudio.inference.query import Query
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network
from bnstudio.model.node import Array

Masks = Mapping[int, Array]
"""For some variables, 1 for each state that is allowed and 0 for the others."""

_BYTES_PER_PARAMETER = 200


def sensitivity_of(
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    job: Job = UNWATCHED,
) -> Sensitivity:
    _require_one_number(network, query)
    setup, budget = Setup(network, query.conditions, noisy_rows=0), Budget(memory_limit)
    numbered, findings = setup.numbered, setup.findings
    event = numbered.findings(query.event)
    relevant = numbered.with_ancestors([*event, *findings])
    blocks = blocks_of(network, setup.unfolded, query.conditions.interventions)
    # Any other table sums to 1, whatever its numbers are.
    wanted = set(relevant)
    active = [block for block in blocks if block.variable in wanted]
    starts = starts_of([block.size for block in active])
    if not budget.allows(size := _BYTES_PER_PARAMETER * starts[-1]):
        largest = max(active, key=lambda block: block.size)
        raise budget.refusal(numbered, numbered.families[largest.variable], size)

    selection = FactorSet(numbered, relevant, findings)
    part = Planner(numbered, budget, job).part(selection, reverse=True)
    places = {selection.factor_of[b.variable]: (b, at) for b, at in zip(active, starts)}
    passes = PerturbedRuns(part, numbered, findings, job)
    tables = (numbered.table(block.variable) for block in active)
    rows = Rows(active, np.concatenate([np.zeros(0), *tables], axis=None))

    def line(cases: Iterable[Masks]) -> Line:
        total, gradient = 0.0, np.zeros(starts[-1])
        for masks in cases:
            run = passes.run(passes.weighted(masks), keep=True)
            total += passes.share(run)
            gradient += passes.over_evidence(_gradient(run, numbered, places, findings, masks, job))
        return Line(rows, total, gradient)

    masks = {v: numbered.indicator(v, state) for v, state in event.items()}
    dependence = Dependence(rows.values, line([masks]), line(_ways_to_fail(masks)), passes.rounding)
    idle = [block for block in blocks if block.variable not in wanted]
    notices = setup.notices(relevant)
    return Sensitivity(network, query, [*active, *idle], dependence, notices)


def _require_one_number(network: Network, query: Query) -> None:
    if not query.targets:
        raise InvalidQuery('Sensitivity needs a query, such as "P(Rain=yes | Wet=yes)".')
    if not query.asks_one_number:
        event = {name: network.states(name)[0] for name in query.targets} | dict(query.event)
        example = query_text(Query(query.targets, query.evidence, event))
        raise InvalidQuery(f"Sensitivity needs a state for each target, as in {example}.")


def _ways_to_fail(event: Masks) -> Iterator[Masks]:
    """By the first variable that is not in its state, so that no two overlap."""
    agreed: dict[int, Array] = {}
    for variable, mask in event.items():
        yield agreed | {variable: 1 - mask}
        agreed[variable] = mask


def _gradient(
    run: Execution,
    numbered: Numbered,
    places: Mapping[int, tuple[Block, int]],
    sliced: Findings,
    masks: Masks,
    job: Job,
) -> Array:
    """The derivative of the run's total by each entry of each table, in the run's arithmetic."""
    plan, lift = run.plan, run.arithmetic.lift
    flat = np.full(sum(block.size for block, _ in places.values()), lift(np.zeros(())))
    tensors = ((tensor, slope) for tensor, _, slope in run.reverse(places, job))
    alone = [(plan.root, lift(np.ones(())))] if plan.root in places else []
    for tensor, slope in chain(alone, tensors):
        block, start = places[tensor]
        family = numbered.families[block.variable]
        cells = table = flat[start : start + block.size].reshape([plan.sizes[v] for v in family])
        if len(plan.scopes[tensor]) < len(family):
            cells = table[(*[sliced.get(member, slice(None)) for member in family], ...)]
        cells[...] = run.as_made(tensor, slope).reshape(cells.shape)
        if block.variable in masks:
            table[...] = run.arithmetic.times(table, lift(masks[block.variable]))
    return flat
