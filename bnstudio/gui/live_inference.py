"""Keeps posteriors in step with the document, on a worker."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from bnstudio.errors import Error, ImpossibleEvidence, TooCostly
from bnstudio.gui.document import Document
from bnstudio.gui.worker import Lane
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.conflict import narrowed
from bnstudio.inference.engine import Engine
from bnstudio.inference.methods import METHODS, refining_beliefs
from bnstudio.inference.question import Settings
from bnstudio.model.changes import Change
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.project import Project
from bnstudio.progress import Checkpoint

_MILLISECONDS_BEFORE_DIMMING = 40
"""Most answers arrive sooner, and dimming for those would only flicker."""
_SECONDS_BETWEEN_REFINEMENTS = 0.06
_MOST_TRAIL_POINTS = 150
_REFERENCE_BYTES = 500 * 10**6


@dataclass(frozen=True)
class Outcome:
    """What is known so far for one state of the document."""

    beliefs: Beliefs | None = None
    error: Error | None = None
    seconds: float = 0.0
    progress: float = 1.0
    prior: Beliefs | None = None
    exact: Beliefs | None = None
    """Beside an estimate, where it is affordable."""
    trail: tuple[Beliefs, ...] = ()
    """An estimate's earlier values."""


class LiveInference(QObject):
    updated = Signal()
    settings_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.settings = Settings()
        self.outcome = Outcome()
        self.stale = False
        """Whether `outcome` is for an earlier state of the document, and must be shown dimmed."""
        self.cancelled = False
        self.lane = Lane(self)
        self._document = document
        self._solver = _Solver()
        self._dimmer = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_DIMMING)
        self._dimmer.timeout.connect(self._dim)
        document.changed.connect(self._follow)
        document.replaced.connect(self._start_afresh)

    @property
    def working(self) -> bool:
        return not self.cancelled and (self.stale or self.outcome.progress < 1)

    def use(self, settings: Settings) -> None:
        self.settings = settings
        self.settings_changed.emit()
        self._restart()

    def cancel(self) -> None:
        """Stop, and keep the estimate so far."""
        if self.working:
            self.lane.cancel()
            self.cancelled = True
            self.updated.emit()

    def _follow(self, change: Change) -> None:
        if change.answers:
            self._restart()

    def _start_afresh(self) -> None:
        self.outcome = Outcome()
        self._dim()
        self.use(Settings())

    def _restart(self) -> None:
        project, settings, solver = self._document.project, self.settings, self._solver
        self.cancelled = False
        if not self._dimmer.isActive():
            self._dimmer.start()
        self.lane.submit(
            lambda checkpoint: solver.outcomes(project, settings, checkpoint),
            self._receive,
            lambda error: self._receive(Outcome(error=error)),
        )

    def _receive(self, outcome: Outcome) -> None:
        self._dimmer.stop()
        self.outcome, self.stale = outcome, False
        self.updated.emit()

    def _dim(self) -> None:
        self.stale = True
        self.updated.emit()


class _Solver:
    """The engines, which only the worker touches."""

    def __init__(self) -> None:
        self._engine = Engine(Network())
        self._reference = Engine(Network(), memory_limit=_REFERENCE_BYTES)
        self._prior: Beliefs | None = None

    def outcomes(
        self, project: Project, settings: Settings, checkpoint: Checkpoint
    ) -> Iterator[Outcome]:
        """The posteriors first, then the prior and the exact values that go beside them."""
        network, evidence = project.network, project.conditions
        if self._prior is not None and self._prior.network is not network:
            self._prior = None
        outcome = Outcome()
        try:
            for outcome in self._posteriors(project, settings, checkpoint):
                yield outcome
        except ImpossibleEvidence as error:
            yield Outcome(error=error)
            yield Outcome(error=narrowed(network, evidence, checkpoint))
            return
        if self._prior is None and outcome.beliefs is not None:
            if not evidence and outcome.beliefs.exact:
                self._prior = outcome.beliefs
            else:
                self._prior = self._affordable(project.under(Conditions()), checkpoint)
            yield replace(outcome, prior=self._prior)

    def _posteriors(
        self, project: Project, settings: Settings, checkpoint: Checkpoint
    ) -> Iterator[Outcome]:
        network, evidence = project.network, project.conditions
        exact = None if METHODS[settings.method].exact else self._affordable(project, checkpoint)
        start = shown_at = time.perf_counter()
        if settings.method == "auto":
            self._engine.network = network
            refinements = iter([(self._engine.beliefs(evidence, checkpoint), 1.0)])
        else:
            refinements = refining_beliefs(network, None, evidence, settings, checkpoint)
        trail: list[Beliefs] = []
        for beliefs, progress in refinements:
            if len(trail) > _MOST_TRAIL_POINTS:
                del trail[21::2]
            trail.append(beliefs)
            now = time.perf_counter()
            if progress == 1 or now - shown_at > _SECONDS_BETWEEN_REFINEMENTS:
                shown_at = now
                yield Outcome(beliefs, None, now - start, progress, self._prior, exact, (*trail,))

    def _affordable(self, project: Project, checkpoint: Checkpoint) -> Beliefs | None:
        self._reference.network = project.network
        try:
            return self._reference.beliefs(project.conditions, checkpoint)
        except TooCostly:
            return None
