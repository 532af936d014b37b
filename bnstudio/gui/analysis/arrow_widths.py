"""While it is on, each arrow on the canvas is as wide as it is strong."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bnstudio.analysis.arrow_strength import strengths_of
from bnstudio.edits.invalidation import Invalidation
from bnstudio.gui.document import Arrow
from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.jobs import Job

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


class ArrowWidths(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._document, self._scene = window.document, window.canvas.network_scene
        self._lane = LatestJobWorker(self)
        self._on = False
        self._cut: set[str] = set()
        window.document.changed.connect(self._follow)

    def switch(self, on: bool) -> None:
        self._on = on
        if on:
            self._weigh()
        else:
            self._lane.cancel()
            self._scene.weigh_arrows({})

    def _follow(self, change: Invalidation) -> None:
        if self._on and (change.network or self._cut != set(self._document.project.interventions)):
            self._weigh()

    def _weigh(self) -> None:
        network = self._document.network
        self._cut = cut = set(self._document.project.interventions)

        def work(job: Job) -> Iterator[dict[Arrow, float]]:
            yield strengths_of(network, cut, job)

        # The one thing that can fail is an unfinished row, which the window already shows.
        self._lane.submit(work, self._scene.weigh_arrows, lambda _: self._scene.weigh_arrows({}))
