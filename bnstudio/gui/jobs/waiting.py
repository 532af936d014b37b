"""Work that is nearly always instant, and whose result is needed before anything else is done."""

import contextlib
import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from bnstudio.errors import Error

Value = TypeVar("Value")

SECONDS_UNANNOUNCED = 0.06


class Cancelled(Error):
    """It ends a command quietly."""


def wait_for(doing: str, work: Callable[[], Value]) -> Value:
    """If `work` takes a while, a box says so and offers to cancel. It must touch no widget."""
    results: list[Value] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(work())
        except Exception as error:
            errors.append(error)

    # Work that is cancelled runs on to its end, unheeded.
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(SECONDS_UNANNOUNCED)
    if thread.is_alive() and not _sit_out(doing, thread):
        raise Cancelled("Cancelled, so nothing has changed.")
    if errors:
        raise errors.pop()
    return results.pop()


def run_cancellable(act: Callable[[], object]) -> None:
    with contextlib.suppress(Cancelled):
        act()


def _sit_out(doing: str, thread: threading.Thread) -> bool:
    box = QProgressDialog(f"{doing}…", "Cancel", 0, 0, QApplication.activeWindow())
    box.setWindowTitle("BN Studio")
    timer = QTimer(box, interval=15)
    timer.timeout.connect(lambda: None if thread.is_alive() else box.accept())
    box.canceled.connect(timer.stop)
    timer.start()
    finished = box.exec() == QProgressDialog.DialogCode.Accepted
    timer.stop()
    box.deleteLater()
    return finished
