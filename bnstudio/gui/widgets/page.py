"""A page of a panel, which works in the background, and only while it is in sight."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bnstudio.gui.jobs.progress import ProgressRow
from bnstudio.gui.jobs.worker import LatestJobWorker, Value
from bnstudio.jobs import Job

NO_NODES = "There are no nodes yet. Double-click the canvas, or choose File > Open Example."


class Page(QWidget):
    """A page puts `progress` in its layout, above its results."""

    def __init__(self) -> None:
        super().__init__()
        self.lane = LatestJobWorker(self)
        self.progress = ProgressRow(self.lane, self.cancel, self.refresh_if_shown)
        self._too_long = QTimer(self, singleShot=True, interval=150)
        self._too_long.timeout.connect(lambda: self.show_nothing("Working…"))
        # A static singleShot that is still pending when the window closes would keep the page.
        self._shown = QTimer(self, singleShot=True, interval=0)
        self._shown.timeout.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def show_nothing(self, message: str, role: str = "muted") -> None:
        """The role is "problem" for a fault."""
        raise NotImplementedError

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.stop()
            self.refresh()

    def work(self, work: Callable[[Job], Iterable[Value]], show: Callable[[Value], None]) -> None:
        def receive(value: Value) -> None:
            self._too_long.stop()
            show(value)

        def fail(error: Exception) -> None:
            self._too_long.stop()
            self.show_nothing(str(error), "problem")

        self._too_long.start()
        self.progress.begin()
        self.lane.submit(work, receive, fail)

    def stop(self) -> None:
        self.lane.cancel()
        self._too_long.stop()
        self.progress.withdraw_offer()

    def cancel(self) -> None:
        self.stop()
        self.show_nothing("Cancelled.")
        self.progress.offer_to_restart()

    def showEvent(self, _: QShowEvent) -> None:
        # The page being left may be told after this one, and clears the canvas when it is.
        self._shown.start()

    def hideEvent(self, _: QHideEvent) -> None:
        self.stop()
