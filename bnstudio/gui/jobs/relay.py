"""Lets a worker have Qt's objects made on the window's thread.

A worker that connects a signal holds the interpreter and waits for one of Qt's shared locks. The
window, while it deletes a widget, holds such a lock and waits for the interpreter.
"""

from concurrent.futures import Future, wait

from PySide6.QtCore import QObject, Signal

from bnstudio.jobs import Job, Steps

_SECONDS_BETWEEN_CHECKPOINTS = 0.02


class Relay(QObject):
    _wanted = Signal(object, object)
    _abandoned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted.connect(self._take_one)
        self._abandoned.connect(self._close)

    def take(self, steps: Steps, job: Job) -> None:
        """For a worker to call. The window handles its events between the steps."""
        try:
            more = True
            while more:
                job.check()
                taken: Future[bool] = Future()
                self._wanted.emit(steps, taken)
                # A window that is closing takes no step, and waits for this thread to end.
                while not wait([taken], _SECONDS_BETWEEN_CHECKPOINTS).done:
                    job.check()
                more = taken.result()
        finally:
            self._abandoned.emit(steps)

    def _take_one(self, steps: Steps, taken: Future[bool]) -> None:
        try:
            taken.set_result(next(steps, False) is None)
        except Exception as error:
            taken.set_exception(error)

    def _close(self, steps: Steps) -> None:
        steps.close()
