"""Reads every variable's posterior off one reverse pass."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from bnstudio.inference.answers import normalised, starts_of
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.plan import ContractionPlan
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.jobs import Job
from bnstudio.model import Array

_Tensor = tuple[int, Array, Array]
"""Its number, its value and the derivative by it."""

_LARGEST_GATHERED = 600
"""Tensors up to this size are joined and summed at once, as a call costs more than they do."""


class Marginals:
    """Sums each variable's weights, not yet normalised, into a flat array of `length`.

    `offsets` says where each wanted variable's states start.
    """

    def __init__(self, part: PlannedQuery, offsets: Mapping[int, int], length: int) -> None:
        self._plan, self._factor_set = plan, factor_set = part.plan, part.factor_set
        self._offsets = offsets
        self._length = length
        alone = [v for v in offsets if factor_set.factor_of[v] not in factor_set.sibling_leaves]
        self._sources = _cheapest_sources(plan, alone)
        for factor in factor_set.sibling_leaves:
            self._sources.setdefault(factor, [])
        self._sibling_leaves: list[_Tensor] = []
        self._large: list[_Tensor] = []
        self._values: list[Array] = []
        self._gradients: list[Array] = []
        self._targets = np.empty(0, dtype=np.intp)
        self._recorded: Execution | None = None

    def read(self, run: Execution, compiled: Compiled, job: Job) -> Array:
        weights = np.zeros(self._length)
        if self._recorded is run:
            run.update_derivatives()
            for large in self._large:
                self._sum_large(run, weights, *large)
        else:
            self._first_pass(run, weights, job)
        for shared in self._sibling_leaves:
            self._read_leaves(run, compiled, weights, shared)
        if self._values:
            joint = run.arithmetic.weigh(
                np.concatenate(self._values, axis=None),
                np.concatenate(self._gradients, axis=None),
                run.total,
            )
            weights += np.bincount(self._targets, joint, self._length)
        return weights

    def _first_pass(self, run: Execution, weights: Array, job: Job) -> None:
        plan, sizes = self._plan, self._plan.sizes
        self._large, self._sibling_leaves, self._values, self._gradients = [], [], [], []
        self._recorded = None
        spans: list[int] = []
        gathered = 0
        for tensor, value, gradient in run.reverse(self._sources, job):
            if tensor in self._factor_set.sibling_leaves:
                self._sibling_leaves.append((tensor, value, gradient))
            entries = plan.entries[tensor]
            if entries > _LARGEST_GATHERED:
                self._sum_large(run, weights, tensor, value, gradient)
                if run.record:
                    self._large.append((tensor, value, gradient))
                continue
            stride, variables = entries, self._sources[tensor]
            for variable in plan.layouts[tensor]:
                stride //= sizes[variable]
                if variable in variables:
                    self._values.append(value)
                    self._gradients.append(gradient)
                    spans += entries, gathered, stride, sizes[variable], self._offsets[variable]
                    gathered += entries
        # Each gathered entry adds to one weight: that of the state which its place in its tensor
        # gives to the variable being read.
        table = np.array(spans, dtype=np.intp).reshape(-1, 5)
        firsts, strides, counts, offsets = table[:, 1:].repeat(table[:, 0], axis=0).T
        self._targets = (np.arange(gathered) - firsts) // strides % counts + offsets
        self._recorded = run if run.record else None

    def _read_leaves(
        self, run: Execution, compiled: Compiled, weights: Array, shared: _Tensor
    ) -> None:
        factor, value, gradient = shared
        joint = run.arithmetic.weigh(value, gradient, run.total)
        parents = run.as_made(factor, joint).ravel()
        for sibling in self._factor_set.sibling_leaves[factor]:
            if (start := self._offsets.get(sibling)) is None:
                continue
            if sibling in compiled.known:
                weights[start + compiled.known[sibling]] = 1
            else:
                rows = compiled.table(sibling, self._factor_set.sliced).reshape(len(parents), -1)
                parents.dot(rows, weights[start : start + rows.shape[1]])

    def _sum_large(
        self, run: Execution, weights: Array, tensor: int, value: Array, gradient: Array
    ) -> None:
        sizes, layout = self._plan.sizes, self._plan.layouts[tensor]
        joint = run.arithmetic.weigh(value, gradient, run.total)
        for variable in self._sources[tensor]:
            before = math.prod([sizes[v] for v in layout[: layout.index(variable)]])
            rest = np.ones(before).dot(joint.reshape(before, -1)) if before > 1 else joint
            start, size = self._offsets[variable], sizes[variable]
            rest.reshape(size, -1).sum(axis=1, out=weights[start : start + size])


def _cheapest_sources(plan: ContractionPlan, variables: list[int]) -> dict[int, list[int]]:
    """For each tensor, the variables to read from it."""
    entries, scopes = plan.entries, plan.scopes
    # The derivative by a step's result is needed anyway, but one by a factor is extra work.
    prices = entries.copy()
    for left, right, _, batch, rows, inner, columns in plan.steps:
        extra = 100 + batch * rows * inner * columns // 16
        if left < plan.factor_count:
            prices[left] += extra
        if right < plan.factor_count:
            prices[right] += extra
    source: dict[int, int] = {}
    for tensor in sorted(range(len(prices)), key=prices.__getitem__, reverse=True):
        for variable in scopes[tensor]:
            source[variable] = tensor
    found: dict[int, list[int]] = {}
    for variable in variables:
        found.setdefault(source[variable], []).append(variable)
    return found


class PlannedMarginals:
    """The posteriors of `targets`, end to end, each read from the first part that holds it."""

    def __init__(
        self, compiled: Compiled, targets: Sequence[int], parts: list[PlannedQuery]
    ) -> None:
        sizes = [compiled.sizes[target] for target in targets]
        *starts, self._length = starts_of(sizes)
        self._starts, self._sizes = np.array(starts, np.intp), np.array(sizes, np.intp)
        unread = dict(zip(targets, starts))
        sliced = parts[0].factor_set.sliced
        self._certain = [unread.pop(v) + state for v, state in sliced.items() if v in unread]
        self._readers = []
        for part in parts:
            offsets = {v: unread.pop(v) for v in part.factor_set.variables if v in unread}
            self._readers.append((part, Marginals(part, offsets, self._length)))

    def suits(self, compiled: Compiled) -> bool:
        return all(part.factor_set.suits(compiled) for part, _ in self._readers)

    def compute(self, compiled: Compiled, job: Job) -> tuple[Array, float]:
        """The posteriors and log P(e)."""
        weights = np.zeros(self._length)
        for part, marginals in self._readers:
            run = part.solve(compiled, job, keep=True)
            log_evidence = run.arithmetic.log(run.total)
            weights += marginals.read(run, compiled, job)
        if self._certain:
            weights[self._certain] = 1
        flat = normalised(weights, self._starts, self._sizes)
        return flat, min(log_evidence, 0.0) if compiled.known else 0.0
