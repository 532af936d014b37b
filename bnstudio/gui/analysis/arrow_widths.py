"""While it is on, each arrow on the canvas is as wide as it is strong."""

from PySide6.QtCore import QObject

from bnstudio.edits.invalidation import Invalidation
from bnstudio.gui.context import Context
from bnstudio.gui.jobs.worker import LatestJobWorker


class ArrowWidths(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._document, self._scene = context.document, context.scene
        self._lane = LatestJobWorker(self)
        self.on = False
        self._cut: set[str] = set()
        context.document.changed.connect(self._follow)

    def toggle(self) -> None:
        self.on = not self.on
        if self.on:
            self._weigh()
        else:
            self._lane.cancel()
            self._scene.weigh_arrows({})

    def _follow(self, change: Invalidation) -> None:
        if self.on and (change.model or self._cut != set(self._document.project.interventions)):
            self._weigh()

    def _weigh(self) -> None:
        from bnstudio.analysis.arrow_strength import strengths_of

        network = self._document.network
        self._cut = cut = set(self._document.project.interventions)
        # The one thing that can fail is an unfinished row, which the window already shows.
        draw = self._scene.weigh_arrows
        self._lane.perform(lambda job: strengths_of(network, cut, job), draw, lambda _: draw({}))
