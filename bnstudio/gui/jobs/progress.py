"""How a panel shows that it is working, and lets the user stop it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.gui.widgets.basic import button, named
from bnstudio.gui.widgets.layouts import row

_MILLISECONDS_UNANNOUNCED, _MILLISECONDS_BETWEEN_LOOKS = 100, 25


class ProgressRow(QWidget):
    """A bar and a Cancel button, which appear once the work of `lane` has taken a while."""

    def __init__(
        self, lane: LatestJobWorker, cancel: Callable[[], object], restart: Callable[[], object]
    ) -> None:
        super().__init__()
        self._lane = lane
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedHeight(6)
        self.cancel_button = button("Cancel", cancel)
        self.restart_button = button("Start Again", restart)
        self.setLayout(row((self._bar, 1000), self.cancel_button, self.restart_button, None))
        self._offering = False
        self.hide()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._follow)

    def begin(self) -> None:
        self._bar.setRange(0, 0)
        self._timer.start(_MILLISECONDS_UNANNOUNCED)

    def show_share(self, share: float) -> None:
        self._bar.setRange(0, 1000)
        self._bar.setValue(round(share * 1000))

    def offer_to_restart(self) -> None:
        """For work that no button of its own starts."""
        self._offering = True
        self._follow()

    def withdraw_offer(self) -> None:
        if self._offering:
            self._offering = False
            self._follow()

    def _follow(self) -> None:
        busy = self._lane.busy
        self._bar.setVisible(busy)
        self.cancel_button.setVisible(busy)
        self.restart_button.setVisible(not busy)
        self.setVisible(busy or self._offering)
        if busy:
            self._timer.setInterval(_MILLISECONDS_BETWEEN_LOOKS)
        else:
            self._timer.stop()
