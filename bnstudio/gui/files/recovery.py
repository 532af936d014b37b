"""Keeps a copy of unsaved work on disk, to be offered back after a crash."""

import contextlib
import os
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from bnstudio.errors import Error, FileError
from bnstudio.formats.disk import write_atomically
from bnstudio.formats.registry import write_file
from bnstudio.gui.document import Document, Source
from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.gui.shell.banners import Banners
from bnstudio.model import Project

_MILLISECONDS_BEFORE_COPY = 1500


def recovery_folder() -> Path:
    location = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(location), "recovery")


class Copy:
    """A project, a note of its file, and a lock that shows whether its window still runs."""

    def __init__(self, stem: str) -> None:
        self.path = recovery_folder() / f"{stem}.bnjson"
        self._note = self.path.with_suffix(".source")
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    @property
    def source(self) -> Source:
        with contextlib.suppress(OSError, ValueError):
            title, path, native = os.fsdecode(self._note.read_bytes()).split("\0")
            return Source(title, Path(path) if path else None, bool(native))
        return Source()

    def write(self, project: Project, source: Source) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{self.path.parent}: cannot be made: {error.strerror}.") from None
        self.claim()
        fields = source.title, str(source.path or ""), "native" if source.native else ""
        write_atomically(self._note, os.fsencode("\0".join(fields)))
        write_file(project, self.path)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._note.unlink(missing_ok=True)
            # A crash in the middle of writing leaves its draft.
            for draft in self.path.parent.glob(f".{self.path.stem}.*.tmp"):
                draft.unlink()
        self.release()


def claim_orphan() -> Copy | None:
    """The newest copy whose window is gone."""
    paths = sorted(recovery_folder().glob("*.bnjson"), key=os.path.getmtime, reverse=True)
    return next((copy for path in paths if (copy := Copy(path.stem)).claim()), None)


class Recovery(QObject):
    def __init__(self, document: Document, banners: Banners) -> None:
        super().__init__(document)
        self._document, self._banners = document, banners
        self._copy = Copy(os.urandom(12).hex())
        self._copied = self._warned = False
        self.lane = LatestJobWorker(self)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_BEFORE_COPY)
        self._timer.timeout.connect(self._write)
        document.status_changed.connect(self._follow)

    def adopt(self, copy: Copy) -> None:
        """Carry on with a recovered copy, so that the work is on disk at every moment."""
        self.discard()
        self._copy, self._copied = copy, True

    def discard(self) -> None:
        self._timer.stop()
        if self._copied:
            self.lane.cancel()
            self.lane.wait_until_idle()
            self._copy.discard()
            self._copied = False

    def _follow(self) -> None:
        if not self._document.modified:
            self.discard()
        elif not self._timer.isActive():
            self._timer.start()

    def _write(self) -> None:
        copy, project, source = self._copy, self._document.project, self._document.source
        self._copied = True
        self.lane.perform(lambda _: copy.write(project, source), lambda _: None, self._fail)

    def _fail(self, error: Error) -> None:
        if not self._warned:
            self._warned = True
            text = f"Unsaved work is not being kept safe from a crash. {error}"
            self._banners.show("recovery", text, problem=True)
