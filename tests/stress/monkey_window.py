"""The editor with a monkey at it. monkey.py runs this, and reads the JSON lines that it prints."""

import faulthandler
import gc
import json
import os
import random
import subprocess
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bnstudio.formats.examples import EXAMPLES
from bnstudio.formats.registry import read_file
from bnstudio.gui.app import MILLISECONDS_BETWEEN_TRIMS, start_application
from bnstudio.gui.document import Source
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.window import MainWindow
from tests.stress.moves import Moves, leaves

_SECONDS_FROZEN, _SECONDS_BETWEEN_RESTS = 60, 40
_SECONDS_OF_REST = MILLISECONDS_BETWEEN_TRIMS / 1000 + 0.5


def log(**fields):
    print(json.dumps(fields), flush=True)


def refuse_writes_outside(folder):
    def audit(event, details):
        writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.remove", "os.mkdir", "os.rename"):
            for path in details[: 2 if event == "os.rename" else 1]:
                if not isinstance(path, int) and not Path(path).resolve().is_relative_to(folder):
                    raise RuntimeError(f"{path} is outside the scratch folder")

    sys.addaudithook(audit)


def _kind_of(window):
    return f"{type(window).__name__} of {type(window.parent()).__name__}"


class Monkey:
    def __init__(self, seconds, seed):
        self.theme, self.moves = Theme(), Moves(random.Random(seed), Path.cwd())
        self.seconds, self.begun = seconds, time.monotonic()
        self.hand, self.entries, self.last_tick = None, [], 0.0
        self.rests, self.rest_began = 0, None

    def tick(self):
        # A timer that is still in its slot does not fire, so a dialog would end a repeating one.
        QTimer.singleShot(15, self.tick)
        faulthandler.dump_traceback_later(_SECONDS_FROZEN, exit=True)
        if self.last_tick and (stall := time.thread_time() - self.last_tick) > 0.1:
            log(stall=stall)
        if not self.hand:
            self._act(self._window(), time.monotonic() - self.begun)
        elif self.hand.poll() is not None:
            # One more turn, for the window to take in the events.
            self.hand = None
        self.last_tick = time.thread_time()

    def _act(self, window, elapsed):
        unblocked = not (QApplication.activePopupWidget() or QApplication.activeModalWidget())
        if elapsed > self.seconds:
            log(tried=self.moves.tried, entries=self.entries)
            os._exit(0)
        elif unblocked and elapsed > (self.rests + 1) * _SECONDS_BETWEEN_RESTS:
            self._rest(window)
        else:
            name, arguments = self.moves.next(window)
            log(move=name, at=round(elapsed, 2), working=window.busy)
            self.hand = subprocess.Popen(["xdotool", *map(str, arguments)])

    def _rest(self, window):
        """Memory is weighed with one window and one small network, so that readings compare."""
        if not self.rest_began:
            self.rest_began = time.monotonic()
            log(move="rest", working=window.busy)
            for each in MainWindow.all():
                each.document.replace(read_file(EXAMPLES[0].path)[0].project, Source())
            for other in MainWindow.all()[1:]:
                other.close()
            gc.collect()
        elif not window.busy and time.monotonic() - self.rest_began > _SECONDS_OF_REST:
            log(
                megabytes=psutil.Process().memory_info().rss / 1e6,
                widgets=len(QApplication.allWidgets()),
                objects=len(gc.get_objects()),
                windows=Counter(map(_kind_of, QApplication.topLevelWidgets())),
            )
            self.rests, self.rest_began = self.rests + 1, None

    def _window(self):
        if not MainWindow.all():
            window = MainWindow(self.theme)
            window.setGeometry(0, 0, 1366, 768)
            window.show()
            window.files.open_path(self.moves.chance.choice(sorted(Path.cwd().glob("start-*"))))
            self.entries = [name for e in window.menuBar().actions() for name, _ in leaves(e)]
        return MainWindow.all()[-1]


if __name__ == "__main__":
    refuse_writes_outside(Path.home())
    faulthandler.enable()
    application = start_application()
    application.setQuitOnLastWindowClosed(False)
    sys.excepthook = lambda *fault: log(exception="".join(traceback.format_exception(*fault)))
    monkey = Monkey(float(sys.argv[1]), int(sys.argv[2]))
    QTimer.singleShot(0, monkey.tick)
    application.exec()
