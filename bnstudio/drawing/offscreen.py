"""Lets Qt paint files when no window is open, and there may be no display."""

import contextlib
import sys
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtWidgets import QApplication


def require_application() -> None:
    """Start the application that fonts need, if there is none. It lasts as long as the process."""
    if QApplication.instance() is None:
        # On Windows and macOS the ordinary platform needs no display, and has the system's fonts.
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QApplication(["bnstudio", *platform])


@contextlib.contextmanager
def in_memory(result: bytearray) -> Iterator[QBuffer]:
    """A device to paint into, whose bytes end up in `result`."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    yield buffer
    result += buffer.data().data()
