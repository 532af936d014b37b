"""A planned computation on a network's tables, which picks its arithmetic by the evidence."""

from dataclasses import dataclass, field

from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.arithmetic import (
    FLOATS,
    LOGARITHMS,
    POSSIBILITY,
    SMALLEST_TRUSTED,
    Arithmetic,
)
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.plan import ContractionPlan
from bnstudio.jobs import Job


@dataclass
class PlannedQuery:
    """A plan with the factors that it runs on.

    With `record` it keeps its runs, and the next redoes only what has changed.
    """

    factor_set: FactorSet
    plan: ContractionPlan
    record: bool = False
    _recordings: dict[Arithmetic, tuple[Execution, Compiled]] = field(default_factory=dict)

    def solve(self, compiled: Compiled, job: Job, *, keep: bool) -> Execution:
        """A finished forward pass that no underflow has harmed."""
        run = self.run(FLOATS, compiled, job, keep=keep)
        total = run.values[self.plan.root].sum()
        if total > SMALLEST_TRUSTED:
            return run
        del run
        if total == 0 and not self.is_possible(compiled, job):
            raise compiled.impossible()
        return self.run(LOGARITHMS, compiled, job, keep=keep)

    def is_possible(self, compiled: Compiled, job: Job) -> bool:
        run = self.run(POSSIBILITY, compiled, job, keep=False)
        return bool(run.values[self.plan.root].any())

    def run(self, arithmetic: Arithmetic, compiled: Compiled, job: Job, *, keep: bool) -> Execution:
        factor_set = self.factor_set
        # Taken out first, so that a cancelled pass leaves nothing half done behind.
        if last := self._recordings.pop(arithmetic, None):
            run, before = last
            changed = {variable for variable, _ in before.known.items() ^ compiled.known.items()}
            if (was := before.variables) is not (now := compiled.variables):
                changed.update(v for v in factor_set.variables if was[v] is not now[v])
            stale = {factor_set.factor_of[variable] for variable in changed}
            run.update({n: factor_set.factor(n, compiled, arithmetic) for n in stale})
        else:
            run = Execution(self.plan, arithmetic, record=self.record)
            numbers = range(self.plan.factor_count)
            factors = (factor_set.factor(n, compiled, arithmetic) for n in numbers)
            run.forward(factors, keep=keep or self.record, job=job)
        if self.record:
            self._recordings[arithmetic] = run, compiled
        return run
