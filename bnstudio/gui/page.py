"""A page of a wide panel, which works in the background, and only while it is in sight."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from bnstudio.gui.widgets import button, row
from bnstudio.gui.worker import Lane, Value
from bnstudio.progress import Checkpoint

_MILLISECONDS_BEFORE_PROGRESS = 100


class Progress(QWidget):
    """A bar and a Cancel button, which appear once the work of `lane` has taken a while."""

    def __init__(self, lane: Lane, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._lane = lane
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(10)
        self.cancel_button = button("Cancel", cancel)
        self.setLayout(row((self._bar, 1), self.cancel_button))
        self.hide()
        self._timer = QTimer(self, interval=_MILLISECONDS_BEFORE_PROGRESS)
        self._timer.timeout.connect(self._follow)

    def begin(self) -> None:
        self._bar.setRange(0, 0)
        self._timer.start()

    def show_share(self, share: float) -> None:
        self._bar.setRange(0, 1000)
        self._bar.setValue(round(share * 1000))

    def _follow(self) -> None:
        if self.parentWidget():
            self.setVisible(self._lane.busy)
        if not self._lane.busy:
            self._timer.stop()


class Page(QWidget):
    """A page puts `progress` in its layout if its work can be long."""

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)
        self.progress = Progress(self.lane, self.cancel)
        self._too_long = QTimer(self, singleShot=True, interval=150)
        self._too_long.timeout.connect(lambda: self.show_nothing("Working…"))

    def refresh(self) -> None:
        raise NotImplementedError

    def show_nothing(self, message: str) -> None:
        raise NotImplementedError

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.stop()
            self.refresh()

    def work(
        self, work: Callable[[Checkpoint], Iterable[Value]], show: Callable[[Value], None]
    ) -> None:
        def receive(value: Value) -> None:
            self._too_long.stop()
            show(value)

        def fail(error: Exception) -> None:
            self._too_long.stop()
            self.show_nothing(str(error))

        self._too_long.start()
        self.progress.begin()
        self.lane.submit(work, receive, fail)

    def stop(self) -> None:
        self.lane.cancel()
        self._too_long.stop()

    def cancel(self) -> None:
        self.stop()
        self.show_nothing("Cancelled.")

    def showEvent(self, _: QShowEvent) -> None:
        # The page being left may be told after this one, and clears the canvas when it is.
        QTimer.singleShot(0, self, self.refresh_if_shown)

    def hideEvent(self, _: QHideEvent) -> None:
        self.stop()
