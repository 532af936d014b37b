"""Keeps posteriors in step with the document, on a worker."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from bnstudio.edits.invalidation import Invalidation
from bnstudio.errors import Error
from bnstudio.gui.document import Document
from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.solver import InferenceOptions

if TYPE_CHECKING:
    from bnstudio.gui.jobs.live_solver import LiveSolver

_MILLISECONDS_BEFORE_DIMMING = 40
"""Most answers arrive sooner, and dimming for those would only flicker."""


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
        self.settings = InferenceOptions()
        self.outcome = Outcome()
        self.stale = False
        """Whether `outcome` is for an earlier state of the document, and must be shown dimmed."""
        self.cancelled = False
        self.lane = LatestJobWorker(self)
        self._document = document
        self._dimmer = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_DIMMING)
        self._dimmer.timeout.connect(self._dim)
        document.changed.connect(self._follow)
        document.replaced.connect(self._start_afresh)

    @cached_property
    def _solver(self) -> "LiveSolver":
        from bnstudio.gui.jobs.live_solver import LiveSolver

        return LiveSolver()

    @property
    def working(self) -> bool:
        return not self.cancelled and (self.stale or self.outcome.progress < 1)

    def use(self, settings: InferenceOptions) -> None:
        self.settings = settings
        self.settings_changed.emit()
        self._restart()

    def cancel(self) -> None:
        """Stop, and keep the estimate so far."""
        if self.working:
            self.lane.cancel()
            self.cancelled = True
            self.updated.emit()

    def _follow(self, change: Invalidation) -> None:
        if change.answers:
            self._restart()

    def _start_afresh(self) -> None:
        self.outcome = Outcome()
        self._dim()
        self.use(InferenceOptions())

    def _restart(self) -> None:
        project, settings, solver = self._document.project, self.settings, self._solver
        self.cancelled = False
        if not self._dimmer.isActive():
            self._dimmer.start()
        self.lane.perform(
            lambda job: solver.solve(project, settings, job),
            self._receive,
            lambda error: self._receive(Outcome(error=error)),
            lambda _, so_far: self._receive(so_far) if so_far else None,
        )

    def _receive(self, outcome: Outcome) -> None:
        self._dimmer.stop()
        self.outcome, self.stale = outcome, False
        self.updated.emit()

    def _dim(self) -> None:
        self.stale = True
        self.updated.emit()
