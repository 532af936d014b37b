"""Further passes of one plan, each with a few factors changed."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.arithmetic import FLOATS
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.jobs import Job
from bnstudio.model import Array

Changes = Mapping[int, Array]
"""Factors by their number, in the arithmetic of the passes."""

_ROUNDING = 1e-13


class PerturbedRuns:
    """Runs of one plan with some factors changed, to be compared with its run under the findings.

    The plan must have a factor for each variable, so no sibling leaves. Making one raises
    `ImpossibleEvidence` if the findings have probability 0.
    """

    def __init__(self, part: PlannedQuery, compiled: Compiled, job: Job) -> None:
        self.factor_set, self.job = part.factor_set, job
        self._run = part.solve(compiled, job, keep=False)
        self._arithmetic = arithmetic = self._run.arithmetic
        self.in_logs = arithmetic is not FLOATS
        self.total = self._run.total
        """P(e), or its logarithm if the runs are `in_logs`."""
        numbers = range(part.plan.factor_count)
        self._factors = [part.factor_set.factor(n, compiled, arithmetic) for n in numbers]
        self._changed: Changes = {}
        self.rounding = _ROUNDING * (abs(self.total) if self.in_logs else 1)
        """Results that differ by less than this share may be equal."""

    def weighted(self, terms: Mapping[int, Array]) -> dict[int, Array]:
        """The changes that multiply each variable's table by a number for each of its states."""
        factor_set, arithmetic, changes = self.factor_set, self._arithmetic, {}
        for variable, term in terms.items():
            number = factor_set.factor_of[variable]
            own = arithmetic.lift(term[factor_set.sliced.get(variable, slice(None)), ...])
            changes[number] = np.asarray(arithmetic.times(self._factors[number], own))
        return changes

    def left_out(self, variables: Iterable[int]) -> dict[int, Array]:
        """The changes that replace these variables' tables by ones."""
        numbers = [self.factor_set.factor_of[variable] for variable in variables]
        return {n: self._arithmetic.lift(np.ones(self._factors[n].shape)) for n in numbers}

    def run(self, changes: Changes, *, keep: bool = False) -> Execution:
        """A forward pass with the changes, valid until the next. `keep` allows a reverse pass."""
        self.job.check()
        run, factors, before = self._run, self._factors, self._changed
        if run.record:
            restored = {n: factors[n] for n in before if n not in changes}
            run.update(restored | {n: f for n, f in changes.items() if f is not before.get(n)})
            self._changed = changes
            return run
        run = Execution(run.plan, run.arithmetic, record=False)
        changed = (changes.get(number, factor) for number, factor in enumerate(factors))
        run.forward(changed, keep=keep, job=self.job)
        return run

    def summed(self, numbers: Array) -> float:
        """The sum of some numbers in the runs' arithmetic, in that arithmetic."""
        return float(np.logaddexp.reduce(numbers, axis=None) if self.in_logs else numbers.sum())

    def ratio(self, part: float, whole: float) -> float:
        """One total as a share of a larger one, however far both lie from P(e)."""
        return math.exp(min(part - whole, 0)) if self.in_logs else min(part / whole, 1.0)

    def share(self, run: Execution) -> float:
        """The total of a run whose changes can only lower it, divided by P(e)."""
        return self.ratio(run.total, self.total)
