"""Runs work off the GUI thread. In each lane the newest job wins and cancels the one before."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from bnstudio.errors import Error
from bnstudio.jobs import Job

Value = TypeVar("Value")

_LONGEST_PAUSE = 0.1
_window_is_free = threading.Event()
_window_is_free.set()


class _Cancelled(Exception):
    pass


@dataclass(frozen=True, eq=False)
class _Request:
    work: Callable[[Job], Iterable[Any]]
    receive: Callable[[Any], None]
    fail: Callable[[Error], None]


class _WorkerJob(Job):
    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        self._is_wanted = is_wanted

    def check(self) -> None:
        if not _window_is_free.is_set():
            _window_is_free.wait(_LONGEST_PAUSE)
        if not self._is_wanted():
            raise _Cancelled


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

    _produced = Signal(object, object)
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: _Request | None = None
        self._waiting: _Request | None = None
        self._stopping = False
        self._turn = threading.Condition()
        self._running = threading.Lock()
        self._produced.connect(self._deliver)
        self._ended.connect(self._finish)
        # Laying out a long chain recurses deeply in compiled code.
        self.setStackSize(256 * 2**20)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def submit(
        self,
        work: Callable[[Job], Iterable[Value]],
        receive: Callable[[Value], None],
        fail: Callable[[Error], None],
    ) -> None:
        """`receive` gets each value that `work` yields, and `fail` its error, on the GUI thread."""
        if self._stopping:
            return
        with self._turn:
            self._wanted = self._waiting = _Request(work, receive, fail)
            self._turn.notify()
        self.start()

    def cancel(self) -> None:
        with self._turn:
            self._wanted = self._waiting = None

    def wait_until_idle(self, most_seconds: float = -1) -> bool:
        """Whether it is idle in the end."""
        if idle := self._running.acquire(timeout=most_seconds):
            self._running.release()
        return idle

    def stop(self) -> None:
        with self._turn:
            self._stopping, self._wanted, self._waiting = True, None, None
            self._turn.notify()
        self.wait()

    def run(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._waiting or self._stopping)
                request, self._waiting = self._waiting, None
            if request is None:
                return
            with self._running:
                self._work_on(request)

    def _work_on(self, request: _Request) -> None:
        job = _WorkerJob(lambda: self._wanted is request)
        try:
            job.check()
            for value in request.work(job):
                self._produced.emit(request, value)
                job.check()
        except _Cancelled:
            return
        except MemoryError:
            self._ended.emit(request, Error("This needs more memory than the machine has free."))
        except Exception as error:
            self._ended.emit(request, error)
        else:
            self._ended.emit(request, None)

    def _deliver(self, request: _Request, value: object) -> None:
        if request is self._wanted:
            request.receive(value)

    def _finish(self, request: _Request, error: Exception | None) -> None:
        if request is not self._wanted:
            return
        self._wanted = None
        if isinstance(error, Error):
            request.fail(error)
        elif error:
            request.fail(Error("An unexpected fault in BN Studio stopped this."))
            raise error
