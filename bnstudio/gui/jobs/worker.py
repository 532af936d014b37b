"""Runs work off the GUI thread. In each lane the newest job wins and cancels the one before."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from bnstudio.errors import Error
from bnstudio.jobs import Job

Value = TypeVar("Value")

_LONGEST_PAUSE = 0.1
_LEAST_VISIBLE_SHARE = 0.005
_window_is_free = threading.Event()
_window_is_free.set()


class Stopped(Exception):
    """Ends work that is no longer wanted. It is no `Error`, so the work does not catch it."""


@dataclass(eq=False)
class _Request(Job):
    """Work for a lane, and the job through which that work reports."""

    lane: "LatestJobWorker"
    work: Callable[[Job], Any]
    receive: Callable[[Any], None]
    fail: Callable[[Error], None]
    watch: Callable[[float, Any], None] | None
    told: float = 0.0

    def check(self) -> None:
        if not _window_is_free.is_set():
            _window_is_free.wait(_LONGEST_PAUSE)
        if self.lane.wanted is not self:
            raise Stopped

    def report(self, share: float, partial: object = None) -> None:
        if partial is not None or abs(share - self.told) >= _LEAST_VISIBLE_SHARE:
            self.told = share
            self.lane.reported.emit(self, share, partial)
        self.check()


@contextlib.contextmanager
def workers_paused() -> Iterator[None]:
    """For work that crosses between Qt and Python for each card, and would queue each time."""
    _window_is_free.clear()
    try:
        yield
    finally:
        _window_is_free.set()


class LatestJobWorker(QThread):
    """Its owner must call `stop`, since Qt aborts if a running thread is destroyed."""

    settled = Signal()
    """The work has ended or been cancelled. It comes before the result or the error."""
    reported = Signal(object, float, object)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted: _Request | None = None
        self._waiting: _Request | None = None
        self._working = self._stopping = False
        self._turn = threading.Condition()
        self.reported.connect(self._deliver)
        self._ended.connect(self._finish)
        # Laying out a long chain recurses deeply in compiled code.
        self.setStackSize(256 * 2**20)

    @property
    def busy(self) -> bool:
        return self.wanted is not None

    def perform(
        self,
        work: Callable[[Job], Value],
        receive: Callable[[Value], None],
        fail: Callable[[Error], None],
        watch: Callable[[float, Any], None] | None = None,
    ) -> None:
        """Start `work`. Its result, its error and its reports come back on the GUI thread."""
        if self._stopping:
            return
        with self._turn:
            self.wanted = self._waiting = _Request(self, work, receive, fail, watch)
            self._turn.notify_all()
        self.start()

    def cancel(self) -> None:
        with self._turn:
            was_busy, self.wanted, self._waiting = self.busy, None, None
        if was_busy:
            self.settled.emit()

    def wait_until_idle(self, most_seconds: float | None = None) -> bool:
        """Whether it is idle in the end."""
        with self._turn:
            return self._turn.wait_for(lambda: not (self._waiting or self._working), most_seconds)

    def stop(self) -> None:
        with self._turn:
            self._stopping, self.wanted, self._waiting = True, None, None
            self._turn.notify_all()
        self.wait()

    def run(self) -> None:
        while True:
            with self._turn:
                self._working = False
                self._turn.notify_all()
                self._turn.wait_for(lambda: self._waiting or self._stopping)
                request, self._waiting = self._waiting, None
                if request is None:
                    return
                self._working = True
            self._work_on(request)

    def _work_on(self, request: _Request) -> None:
        try:
            request.check()
            self._ended.emit(request, request.work(request), None)
        except Stopped:
            return
        except MemoryError:
            shortage = Error("This needs more memory than the machine has free.")
            self._ended.emit(request, None, shortage)
        except Exception as error:
            self._ended.emit(request, None, error)

    def _deliver(self, request: _Request, share: float, so_far: object) -> None:
        if request is self.wanted and request.watch:
            request.watch(share, so_far)

    def _finish(self, request: _Request, result: object, error: Exception | None) -> None:
        if request is not self.wanted:
            return
        self.wanted = None
        self.settled.emit()
        if error is None:
            request.receive(result)
        elif isinstance(error, Error):
            request.fail(error)
        else:
            request.fail(Error("An unexpected fault in BN Studio stopped this."))
            raise error
