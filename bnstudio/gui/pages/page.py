"""The one kind of page: it works in the background, shows its progress, and can be cancelled."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bnstudio.documents.focus import Focus
from bnstudio.errors import Error
from bnstudio.gui.context import Context
from bnstudio.gui.jobs.progress import ProgressRow
from bnstudio.gui.jobs.worker import LatestJobWorker, Value
from bnstudio.gui.widgets.basic import Message
from bnstudio.jobs import Job

NO_NODES = "There are no nodes yet. Double-click the canvas, or choose File > Open Example."

_MILLISECONDS_BEFORE_CLEARING = 150
"""Most results arrive sooner, and "Working…" in between would only flicker."""


class Page(QWidget):
    """A page of a panel. It puts the widgets of `report` in its layout, above its results."""

    on_request: ClassVar[bool] = False
    """Whether a button starts the work, which then goes on out of sight.

    Otherwise `refresh` starts it, and it lasts only while the page is visible.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.document, self.theme = context, context.document, context.theme
        self.lane = LatestJobWorker(self)
        self.progress = ProgressRow(self.lane, self.cancel, self.refresh_if_shown)
        self.message = Message()
        self.report: tuple[QWidget, ...] = self.progress, self.message
        self._too_long = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_CLEARING)
        self._too_long.timeout.connect(lambda: self.show_nothing("Working…"))
        # A static singleShot that is still pending when the window closes would keep the page.
        self._shown = QTimer(self, singleShot=True, interval=0)
        self._shown.timeout.connect(self.refresh_if_shown)

    def build(self) -> None:
        """Make the widgets. The base class of a panel's pages calls it, once it is ready."""

    def refresh(self) -> None:
        """Bring the page into step with the document. It is called as the page comes into sight."""
        raise NotImplementedError

    def clear(self) -> None:
        """Take the results away."""
        raise NotImplementedError

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.stop()
            self.refresh()

    def show_nothing(self, message: str, role: str = "muted") -> None:
        """Show a message in place of the results. The role is "problem" for a fault."""
        self.clear()
        self.message.say(message, role=role)

    def work(
        self,
        work: Callable[[Job], Value],
        show: Callable[[Value], None],
        show_partial: Callable[[Any], None] | None = None,
    ) -> None:
        """Run `work` on the worker. `show` gets its result, and `show_partial` what it reports."""

        def watch(share: float, so_far: object) -> None:
            self.progress.show_share(share)
            if show_partial and so_far is not None:
                self._deliver(show_partial, so_far)

        if self.on_request:
            self.show_nothing("Working…")
        else:
            self._too_long.start()
        self.progress.begin()
        self.lane.perform(work, partial(self._deliver, show), self.fail, watch)

    def _deliver(self, show: Callable[[Value], None], value: Value) -> None:
        self._too_long.stop()
        self.message.say()
        show(value)

    def fail(self, error: Error) -> None:
        self.stop()
        self.show_nothing(str(error), "problem")

    def stop(self) -> None:
        self.lane.cancel()
        self._too_long.stop()
        self.progress.withdraw_offer()

    def cancel(self) -> None:
        self.stop()
        self.show_nothing("Cancelled.")
        if not self.on_request:
            self.progress.offer_to_restart()

    def showEvent(self, _: QShowEvent) -> None:
        if self.on_request:
            self.refresh()
        else:
            # The page being left may be told after this one, and clears the canvas when it is.
            self._shown.start()

    def hideEvent(self, _: QHideEvent) -> None:
        if not self.on_request:
            self.stop()
            self.context.scene.show_focus(Focus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.lane.busy:
            self.cancel()
        else:
            event.ignore()
