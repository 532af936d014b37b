"""Starts the application, and keeps it alive through whatever goes wrong."""

import ctypes
import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from bnstudio.bundled import bundled
from bnstudio.gui.shell.preloading import preload
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.shell.windows import open_path
from bnstudio.gui.widgets.dialogs import Icon, message_box
from bnstudio.gui.window import MainWindow
from bnstudio.version import __version__

MILLISECONDS_BETWEEN_TRIMS = 3000
_M_ARENA_MAX = -8


def run(files: Sequence[Path], encoding: str | None = None) -> int:
    application = start_application()
    theme = Theme()
    if sys.platform == "darwin":
        application.installEventFilter(FinderRequests(application, theme))
    windows = [MainWindow(theme) for _ in range(max(len(files), 1))]
    for window in windows:
        window.show()
    for window, file in zip(windows, files):
        window.files.open_path(file, encoding)
    windows[0].files.offer_recovery()
    del windows, window
    preload(application)
    return application.exec()


class FinderRequests(QObject):
    """macOS tells of a double-clicked file by an event, and not on the command line."""

    def __init__(self, parent: QObject, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        shown = _shown_windows()
        window = shown[0] if shown else MainWindow(self._theme)
        window.show()
        open_path(window.context, Path(event.file()))
        return True


def _shown_windows() -> list[MainWindow]:
    return [window for window in MainWindow.all() if window.isVisible()]


def start_application() -> QApplication:
    earlier = qInstallMessageHandler(_exit_instead_of_aborting)
    application = QApplication(["bnstudio"])
    qInstallMessageHandler(earlier)
    application.setOrganizationName("bnstudio")
    application.setApplicationName("bnstudio")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("bnstudio")
    application.setWindowIcon(QIcon(str(bundled("resources", "icons", "bnstudio.svg"))))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = report_exception
    # Each call from Qt into Python waits this long for a busy worker; the default is 5 ms.
    sys.setswitchinterval(0.0002)
    _collect_garbage_on_this_thread(application)
    _hand_back_freed_memory(application)
    return application


def report_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Documents are immutable, so each is still whole. One message shows at a time."""
    details = "".join(traceback.format_exception(kind, error, trace))
    if application := QApplication.instance():
        QTimer.singleShot(0, application, lambda: _show_fault(error, details))


def _show_fault(error: BaseException, details: str) -> None:
    shown = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    windows = _shown_windows()
    if not windows:
        print(details, file=sys.stderr)
    elif not any(widget.objectName() == "fault" for widget in shown):
        box = message_box(
            windows[0],
            "Something went wrong in BN Studio. Your network is unharmed, and you can save it "
            f"and go on.\n\n{type(error).__name__}: {str(error)[:300]}",
            Icon.Warning,
        )
        box.setObjectName("fault")
        box.setDetailedText(details)
        box.setWindowModality(Qt.WindowModality.NonModal)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.show()


def _exit_instead_of_aborting(kind: QtMsgType, _context: object, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "")
        print(
            f'bnstudio: the editor cannot open a window on the display "{display}". '
            "The commands work without one: see bnstudio --help.",
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)


def _collect_garbage_on_this_thread(application: QApplication) -> None:
    """A collection that starts on a worker would destroy widgets there, which crashes Qt."""

    def collect() -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold())]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)

    gc.disable()
    gc.freeze()
    timer = QTimer(application)
    timer.timeout.connect(collect)
    timer.start(500)


def _hand_back_freed_memory(application: QApplication) -> None:
    """glibc keeps what each worker has freed, so every panel's biggest job would stay in memory."""
    if sys.platform == "linux":
        glibc, timer = ctypes.CDLL(None), QTimer(application)
        # Trimming leaves the end of each thread's own arena, so all share the main one.
        glibc.mallopt(_M_ARENA_MAX, 1)
        timer.timeout.connect(lambda: glibc.malloc_trim(0))
        timer.start(MILLISECONDS_BETWEEN_TRIMS)
