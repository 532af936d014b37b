"""Work that is nearly always instant, and whose result is needed before anything else is done."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar, QProgressDialog, QPushButton, QWidget

from bnstudio.errors import Error
from bnstudio.gui.jobs.worker import Stopped, Value
from bnstudio.jobs import Job

SECONDS_UNANNOUNCED = 0.06


class Cancelled(Error):
    """It ends a command quietly."""


class _AwaitedJob(Job):
    cancelled = False
    share = 0.0

    def check(self) -> None:
        if self.cancelled:
            raise Stopped

    def report(self, share: float, partial: object = None) -> None:
        self.share = share
        self.check()


def wait_for(doing: str, work: Callable[[Job], Value]) -> Value:
    """The result of `work`, which must touch no widget. If it is slow, a box offers to cancel."""
    job = _AwaitedJob()
    outcome: Future[Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(job))
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(SECONDS_UNANNOUNCED)
    if thread.is_alive() and not _sit_out(doing, thread, job):
        job.cancelled = True
        raise Cancelled("Cancelled, so nothing has changed.")
    return outcome.result()


def run_cancellable(act: Callable[[], object]) -> None:
    with contextlib.suppress(Cancelled):
        act()


def front_window() -> QWidget | None:
    """The active window. A dialog that has just closed may be that still, but is about to go."""
    window = QApplication.activeWindow()
    while window and not window.isVisible():
        window = window.parentWidget()
    return window and window.window()


def _sit_out(doing: str, thread: threading.Thread, job: _AwaitedJob) -> bool:
    """Whether the work ended before the user cancelled it."""
    box = QProgressDialog(f"{doing}…", "Cancel", 0, 0, front_window())
    box.setWindowTitle("BN Studio")
    bar = QProgressBar(maximum=0, textVisible=False)
    box.setBar(bar)
    # A space or Enter that was typed ahead must not press it. Esc still cancels.
    cancel = QPushButton("Cancel", autoDefault=False)
    cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    box.setCancelButton(cancel)

    def follow() -> None:
        if not thread.is_alive():
            box.accept()
        elif job.share:
            bar.setMaximum(1000)
            bar.setValue(round(job.share * 1000))

    timer = QTimer(box, interval=15)
    timer.timeout.connect(follow)
    box.canceled.connect(timer.stop)
    timer.start()
    finished = box.exec() == QProgressDialog.DialogCode.Accepted
    timer.stop()
    box.deleteLater()
    return finished
