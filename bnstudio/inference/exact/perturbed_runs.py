"""Further passes of one plan, each with a few factors changed."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from bnstudio.inference.compile.compiled import Findings, Numbered
from bnstudio.inference.exact.arithmetic import FLOATS
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.jobs import Job
from bnstudio.model.node import Array

Changes = Mapping[int, Array]
"""Factors by their number, in the arithmetic of the passes."""

_ROUNDING = 1e-13
_LARGEST_LOG = 600
"""The derivative by an entry of 0 can exceed P(e) by more than a float holds."""


class PerturbedRuns:
    """Raises `ImpossibleEvidence` if it is. The part's selection must have no sibling_leaves."""

    def __init__(
        self, part: PlannedQuery, numbered: Numbered, findings: Findings, job: Job
    ) -> None:
        self.selection, self._job = part.selection, job
        self._run = part.solve(numbered, findings, job, keep=False)
        self._arithmetic, self._total = arithmetic, total = self._run.arithmetic, self._run.total
        numbers = range(part.plan.factor_count)
        self._factors = [part.selection.factor(n, numbered, findings, arithmetic) for n in numbers]
        self._changed: Changes = {}
        self.rounding = _ROUNDING * (1 if arithmetic is FLOATS else abs(total))
        """Results that differ by less than this share may be equal."""

    def weighted(self, terms: Mapping[int, Array]) -> dict[int, Array]:
        """Each term has a number for each state of its variable, and multiplies its table."""
        selection, arithmetic, changes = self.selection, self._arithmetic, {}
        for variable, term in terms.items():
            number = selection.factor_of[variable]
            own = arithmetic.lift(term[selection.sliced.get(variable, slice(None)), ...])
            changes[number] = np.asarray(arithmetic.times(self._factors[number], own))
        return changes

    def left_out(self, variables: Iterable[int]) -> dict[int, Array]:
        numbers = [self.selection.factor_of[variable] for variable in variables]
        return {n: self._arithmetic.lift(np.ones(self._factors[n].shape)) for n in numbers}

    def run(self, changes: Changes, *, keep: bool = False) -> Execution:
        """It holds until the next. `keep` makes it ready for a reverse pass."""
        self._job.check()
        run, factors, before = self._run, self._factors, self._changed
        if run.record:
            restored = {n: factors[n] for n in before if n not in changes}
            run.update(restored | {n: f for n, f in changes.items() if f is not before.get(n)})
            self._changed = changes
            return run
        run = Execution(run.plan, run.arithmetic, record=False)
        changed = (changes.get(number, factor) for number, factor in enumerate(factors))
        run.forward(changed, keep=keep, job=self._job)
        return run

    def over_evidence(self, numbers: Array) -> Array:
        """Totals or derivatives from a run, as floats divided by P(e)."""
        if self._arithmetic is FLOATS:
            return numbers / self._total
        return np.asarray(np.exp(np.minimum(numbers - self._total, _LARGEST_LOG)))

    def share(self, run: Execution) -> float:
        """Its total divided by P(e)."""
        if self._arithmetic is FLOATS:
            return run.total / self._total
        return math.exp(min(run.total - self._total, _LARGEST_LOG))
