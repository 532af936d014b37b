"""All posteriors of a network, exactly."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from bnstudio.errors import ImpossibleEvidence, warn
from bnstudio.inference.answers import Beliefs, Report, normalised, starts_of
from bnstudio.inference.budget import Budget
from bnstudio.inference.marginals import Marginals
from bnstudio.inference.numbered import Findings, Numbered, require_network
from bnstudio.inference.part import Part
from bnstudio.inference.planner import Planner
from bnstudio.inference.unfolding import Unfolding, impossible_under
from bnstudio.model.conditions import Conditions, Given, as_conditions
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.problems import not_filled_in, not_filled_in_notices, require_finished_rows
from bnstudio.model.project import Evidence
from bnstudio.progress import Checkpoint, carry_on


class PlannedMarginals:
    """The posteriors of `targets`, end to end, each read from the first part that holds it."""

    def __init__(self, numbered: Numbered, targets: Sequence[int], parts: list[Part]) -> None:
        sizes = [numbered.sizes[target] for target in targets]
        *starts, self._length = starts_of(sizes)
        self._starts, self._sizes = np.array(starts, np.intp), np.array(sizes, np.intp)
        unread = dict(zip(targets, starts))
        sliced = parts[0].selection.sliced
        self._certain = [unread.pop(v) + state for v, state in sliced.items() if v in unread]
        self._readers = []
        for part in parts:
            offsets = {v: unread.pop(v) for v in part.selection.variables if v in unread}
            self._readers.append((part, Marginals(part, offsets, self._length)))

    def suits(self, findings: Findings) -> bool:
        return all(part.selection.suits(findings) for part, _ in self._readers)

    def compute(
        self, numbered: Numbered, findings: Findings, checkpoint: Checkpoint
    ) -> tuple[Array, float]:
        """The posteriors and log P(e)."""
        weights = np.zeros(self._length)
        for part, marginals in self._readers:
            run = part.solve(numbered, findings, checkpoint, keep=True)
            log_evidence = run.arithmetic.log(run.total)
            weights += marginals.read(run, numbered, findings, checkpoint)
        if self._certain:
            weights[self._certain] = 1
        flat = normalised(weights, self._starts, self._sizes)
        return flat, min(log_evidence, 0.0) if findings else 0.0


class Engine:
    """Keeps its plan and its working between calls, and redoes only what new evidence affects.

    The answer depends on the evidence passed alone. Use an engine from one thread at a time.
    """

    def __init__(self, network: Network, *, memory_limit: float | None = None) -> None:
        self.network = require_network(network)
        """Can be replaced. If only numbers differ, the plan is kept."""
        self._memory_limit = memory_limit
        self._planned: PlannedMarginals | None = None
        self._prepared: _Prepared | None = None

    def posteriors(
        self,
        evidence: Given | None = None,
        *,
        likelihoods: Mapping[str, Iterable[float]] | None = None,
        do: Evidence | None = None,
    ) -> Beliefs:
        beliefs = self.beliefs(as_conditions(evidence, likelihoods, do), carry_on)
        warn(beliefs.report.notices)
        return beliefs

    def beliefs(self, given: Given, checkpoint: Checkpoint) -> Beliefs:
        """As `posteriors`, but it can be cancelled and leaves its notices in the report."""
        network, conditions = self.network, as_conditions(given)
        prepared = self._prepare(conditions)
        numbered, evidence = (
            prepared.numbered,
            prepared.unfolding.under(conditions.evidence).evidence,
        )
        findings = numbered.with_certainties(numbered.findings(evidence))
        if self._planned is None or not self._planned.suits(findings):
            self._planned = None  # Frees its arrays before the new plan is sized up.
            everything = range(len(numbered.sizes))
            planner = Planner(numbered, Budget(self._memory_limit), checkpoint)
            parts = planner.parts_for_marginals(everything, findings, reusable=True)
            self._planned = PlannedMarginals(numbered, range(len(network)), parts)
        try:
            flat, log_evidence = self._planned.compute(numbered, findings, checkpoint)
        except ImpossibleEvidence:
            raise impossible_under(network, conditions) from None
        report = Report(log_evidence, notices=prepared.notices)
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
    """What an engine works out once for a network, its likelihoods and its interventions."""

    def __init__(self, network: Network, conditions: Conditions) -> None:
        self._network, self._conditions = network, conditions
        self.unfolding = Unfolding(network, conditions)
        require_finished_rows(self.unfolding.network)
        self.numbered = numbered = Numbered(self.unfolding.network)
        self.structure = len(network), numbered.sizes, numbered.families
        self.offsets = dict(zip(network.variables, starts_of(numbered.sizes)))
        self.notices = not_filled_in_notices(not_filled_in(numbered.network))

    def serves(self, network: Network, conditions: Conditions) -> bool:
        mine = self._conditions
        return network is self._network and (mine.likelihoods, mine.interventions) == (
            conditions.likelihoods,
            conditions.interventions,
        )
