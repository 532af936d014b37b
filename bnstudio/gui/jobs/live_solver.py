"""Works out the window's posteriors, and the prior and exact values that go beside them."""

import time
from dataclasses import replace

from bnstudio.errors import ImpossibleEvidence, TooCostly
from bnstudio.gui.jobs.outcome import Outcome
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.conflict import minimal_conflict_error
from bnstudio.inference.engine import Engine
from bnstudio.inference.methods import iter_posteriors
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.project import Project

_SECONDS_BETWEEN_REFINEMENTS = 0.06
_MOST_TRAIL_POINTS = 150
_REFERENCE_BYTES = 500 * 10**6


class LiveSolver:
    """The engines, which only the worker touches."""

    def __init__(self) -> None:
        self._engine = Engine(Network())
        self._reference = Engine(Network(), memory_limit=_REFERENCE_BYTES)
        self._prior: Beliefs | None = None

    def solve(self, project: Project, settings: InferenceOptions, job: Job) -> Outcome:
        """The outcome with its prior. The posteriors are reported sooner, as they come."""
        network, evidence = project.network, project.conditions
        if self._prior is not None and self._prior.network is not network:
            self._prior = None
        try:
            outcome = self._posteriors(project, settings, job)
        except ImpossibleEvidence as error:
            job.report(1, Outcome(error=error))
            return Outcome(error=minimal_conflict_error(network, evidence, job))
        if self._prior is None and outcome.beliefs is not None:
            if not evidence and outcome.beliefs.exact:
                self._prior = outcome.beliefs
            else:
                job.report(1, outcome)
                self._prior = self._affordable(project.under(Conditions()), job)
        return replace(outcome, prior=self._prior)

    def _posteriors(self, project: Project, settings: InferenceOptions, job: Job) -> Outcome:
        network, evidence = project.network, project.conditions
        exact = None if METHODS[settings.method].exact else self._affordable(project, job)
        start = shown_at = time.perf_counter()
        if settings.method == "auto":
            self._engine.network = network
            refinements = iter([(self._engine.beliefs(evidence, job), 1.0)])
        else:
            refinements = iter_posteriors(network, None, evidence, settings, job)
        trail: list[Beliefs] = []
        for beliefs, progress in refinements:
            if len(trail) > _MOST_TRAIL_POINTS:
                del trail[21::2]
            trail.append(beliefs)
            now = time.perf_counter()
            outcome = Outcome(beliefs, None, now - start, progress, self._prior, exact, (*trail,))
            if progress < 1 and now - shown_at > _SECONDS_BETWEEN_REFINEMENTS:
                shown_at = now
                job.report(progress, outcome)
        return outcome

    def _affordable(self, project: Project, job: Job) -> Beliefs | None:
        self._reference.network = project.network
        try:
            return self._reference.beliefs(project.conditions, job)
        except TooCostly:
            return None
