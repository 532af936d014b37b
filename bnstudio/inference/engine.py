"""All posteriors of a network, exactly."""

from functools import partial
from typing import Any

from bnstudio.errors import ImpossibleEvidence, warn
from bnstudio.inference.answers import Beliefs, Diagnostics, starts_of
from bnstudio.inference.compile.compiled import Numbered, require_network
from bnstudio.inference.compile.unfolding import impossible_under, seen_absent, unfold
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.exact.noisy_leaves import Planned, plan_marginals
from bnstudio.inference.exact.planner import Planner
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.conditions import Conditions, Given, GivenWeights, as_conditions
from bnstudio.model.network import Network
from bnstudio.model.problems import not_filled_in, not_filled_in_notices, require_finished_rows
from bnstudio.model.project import Evidence


class Engine:
    """Keeps its plan and its working between calls, and redoes only what new evidence affects.

    The answer depends on the evidence passed alone. Use an engine from one thread at a time.
    """

    def __init__(self, network: Network, *, memory_limit: float | None = None) -> None:
        self.network = require_network(network)
        """Can be replaced. If only numbers differ, the plan is kept."""
        self._memory_limit = memory_limit
        self._planned: Planned | None = None
        self._prepared: _Prepared | None = None

    def posteriors(
        self,
        evidence: Given | None = None,
        *,
        likelihoods: GivenWeights | None = None,
        do: Evidence | None = None,
    ) -> Beliefs:
        beliefs = self.beliefs(as_conditions(evidence, likelihoods, do), UNWATCHED)
        warn(beliefs.report.notices)
        return beliefs

    def beliefs(self, given: Given, job: Job) -> Beliefs:
        """As `posteriors`, but it can be cancelled and leaves its notices in the report."""
        network, conditions = self.network, as_conditions(given)
        prepared = self._prepare(conditions)
        numbered, evidence = prepared.numbered, {**prepared.implied, **conditions.evidence}
        findings = numbered.with_certainties(numbered.findings(evidence))
        if self._planned is None or not self._planned.suits(findings):
            self._planned = None  # Frees its arrays before the new plan is sized up.
            everything = range(len(numbered.sizes))
            planner = Planner(numbered, Budget(self._memory_limit), job)
            self._planned = plan_marginals(
                planner, network, range(len(network)), everything, findings, reusable=True
            )
        try:
            flat, log_evidence = self._planned.compute(numbered, findings, job)
        except ImpossibleEvidence:
            raise impossible_under(network, conditions) from None
        report = Diagnostics(log_evidence, notices=prepared.notices)
        return Beliefs(network, prepared.offsets, flat, report)

    def _prepare(self, conditions: Conditions) -> "_Prepared":
        old = self._prepared
        if old is None or not old.serves(self.network, conditions):
            self._prepared = new = _Prepared(self.network, conditions)
            if old is None or old.structure != new.structure:
                self._planned = None
            return new
        return old

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Engine, memory_limit=self._memory_limit), (self.network,)


class _Prepared:
    """What an engine keeps for as long as only ordinary findings change."""

    def __init__(self, network: Network, conditions: Conditions) -> None:
        self._network, self._built_on = network, _built_on(network, conditions)
        plain, evidence, helpers = unfold(network, conditions)
        self.implied = {v: s for v, s in evidence.items() if v in helpers}
        self.implied.update(conditions.interventions)
        require_finished_rows(plain)
        self.numbered = numbered = Numbered(plain)
        self.structure = len(network), numbered.sizes, numbered.families
        self.offsets = dict(zip(network.variables, starts_of(numbered.sizes)))
        self.notices = not_filled_in_notices(not_filled_in(numbered.network))

    def serves(self, network: Network, conditions: Conditions) -> bool:
        return network is self._network and self._built_on == _built_on(network, conditions)


def _built_on(network: Network, conditions: Conditions) -> tuple[object, ...]:
    absent = seen_absent(network, conditions.evidence)
    return conditions.likelihoods, conditions.interventions, absent
