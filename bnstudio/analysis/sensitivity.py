"""How a probability depends on every parameter, from two reverse passes on one plan.

When one entry of a row moves and the others follow in proportion, P(event, e) and P(e) are both
linear in it. So two slopes give the probability exactly, at any value of the entry.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bnstudio.analysis.dependence import Sensitivity, Slopes
from bnstudio.analysis.parameters import Block, blocks_of
from bnstudio.analysis.setup import Setup
from bnstudio.errors import InvalidQuery
from bnstudio.inference.answers import starts_of
from bnstudio.inference.arithmetic import FLOATS
from bnstudio.inference.budget import Budget
from bnstudio.inference.notation import query_text
from bnstudio.inference.numbered import Findings, Numbered
from bnstudio.inference.planner import Planner
from bnstudio.inference.query import Query
from bnstudio.inference.run import Run
from bnstudio.inference.selection import Selection
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.progress import Checkpoint, carry_on

_ROUNDING = 1e-13
"""A derivative this small, beside the terms that cancelled to make it, is a zero."""
_LARGEST_LOG = 600
"""The slope by an entry of 0 can exceed P(e) by more than a float holds."""
_BYTES_PER_PARAMETER = 120


def sensitivity_of(
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    checkpoint: Checkpoint = carry_on,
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

    selection = Selection(numbered, relevant, findings)
    part = Planner(numbered, budget, checkpoint).part(selection, reverse=True)
    places = {selection.factor_of[b.variable]: (b, at) for b, at in zip(active, starts)}
    run = part.solve(numbered, findings, checkpoint, keep=True)
    total = run.total
    of_evidence = _gradient(run, total, numbered, places, findings, {}, checkpoint)
    if any(findings.get(variable, state) != state for variable, state in event.items()):
        probability, of_event = 0.0, np.zeros(starts[-1])
    else:
        run = part.run(run.arithmetic, numbered, {**findings, **event}, checkpoint, keep=True)
        probability = min(math.exp(run.arithmetic.log(run.total) - run.arithmetic.log(total)), 1)
        of_event = _gradient(run, total, numbered, places, findings, event, checkpoint)

    tables = (numbered.table(block.variable) for block in active)
    values = np.concatenate([np.zeros(0), *tables], axis=None)
    slopes = _slopes(_Rows(active, values), probability, of_event, of_evidence)
    idle = [block for block in blocks if block.variable not in wanted]
    notices = setup.notices(relevant)
    return Sensitivity(network, query, probability, [*active, *idle], slopes, notices)


def _require_one_number(network: Network, query: Query) -> None:
    if not query.targets:
        raise InvalidQuery('Sensitivity needs a query, such as "P(Rain=yes | Wet=yes)".')
    if not query.asks_one_number:
        event = {name: network.states(name)[0] for name in query.targets} | dict(query.event)
        example = query_text(Query(query.targets, query.evidence, event))
        raise InvalidQuery(f"Sensitivity needs a state for each target, as in {example}.")


def _gradient(
    run: Run,
    total: float,
    numbered: Numbered,
    places: Mapping[int, tuple[Block, int]],
    sliced: Findings,
    event: Findings,
    checkpoint: Checkpoint,
) -> Array:
    """The derivative of the run's total by each entry of each table, divided by P(e)."""
    plan, plain = run.plan, run.arithmetic is FLOATS
    nothing = 0.0 if plain else -math.inf
    flat = np.full(sum(block.size for block, _ in places.values()), nothing)
    tensors = ((tensor, slope) for tensor, _, slope in run.reverse(places, checkpoint))
    alone = [(plan.root, run.arithmetic.lift(np.ones(())))] if plan.root in places else []
    for tensor, slope in chain(alone, tensors):
        block, start = places[tensor]
        family = numbered.families[block.variable]
        cells = flat[start : start + block.size].reshape([plan.sizes[v] for v in family])
        if len(plan.scopes[tensor]) < len(family):
            cells = cells[(*[sliced.get(member, slice(None)) for member in family], ...)]
        made = run.as_made(tensor, slope).reshape(cells.shape)
        if block.variable in event and block.variable not in sliced:
            cells[..., event[block.variable]] = made[..., event[block.variable]]
        else:
            cells[...] = made
    return np.asarray(flat / total if plain else np.exp(np.minimum(flat - total, _LARGEST_LOG)))


class _Rows:
    """The rows of several tables, end to end."""

    def __init__(self, blocks: Sequence[Block], values: Array) -> None:
        self.values = values
        counts = np.array([block.size // block.width for block in blocks], np.intp)
        self._widths = np.array([block.width for block in blocks], np.intp).repeat(counts)
        self._starts = self._widths.cumsum() - self._widths
        self._major: NDArray[np.intp] = np.flatnonzero(values > 0.75)
        self._major_rows = np.searchsorted(self._starts, self._major, "right") - 1
        self._left = self._others(values)
        self._certain = self._major[self._left[self._major] == 0]
        self._certain_rows = np.searchsorted(self._starts, self._certain, "right") - 1
        self._left[self._certain] = 1

    def mean_of_others(self, gradient: Array) -> Array:
        """Over the rest of each entry's row, in proportion; or evenly, where the rest is all 0."""
        means = self._others(gradient * self.values) / self._left
        if self._certain.size:
            rest, rows = gradient.copy(), self._certain_rows
            rest[self._certain] = 0
            sums = np.add.reduceat(rest, self._starts)
            means[self._certain] = sums[rows] / (self._widths[rows] - 1)
        return means

    def _others(self, numbers: Array) -> Array:
        # Taking an entry near 1 from its row's sum would lose the others' digits.
        major, rest = numbers[self._major], numbers.copy()
        rest[self._major] = 0
        sums = np.add.reduceat(rest, self._starts)
        without_major = sums[self._major_rows]
        sums[self._major_rows] += major
        others = sums.repeat(self._widths) - numbers
        others[self._major] = without_major
        return others


def _slopes(rows: _Rows, probability: float, of_event: Array, of_evidence: Array) -> Slopes:
    event_rest, evidence_rest = rows.mean_of_others(of_event), rows.mean_of_others(of_evidence)
    bends = of_evidence - evidence_rest
    derivatives = of_event - event_rest - probability * bends
    cancelled = of_event + event_rest + probability * (of_evidence + evidence_rest)
    derivatives[np.abs(derivatives) <= _ROUNDING * cancelled] = 0
    return Slopes(rows.values, derivatives, bends)
