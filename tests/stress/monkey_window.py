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
from pathlib import Path

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bnstudio.gui.app import start_application
from bnstudio.gui.theme import Theme
from bnstudio.gui.window import MainWindow
from tests.stress.moves import Moves, plain

_SECONDS_FROZEN = 60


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


def menu_entries(menu):
    for entry in menu.actions():
        if entry.menu():
            yield from menu_entries(entry.menu())
        elif entry.text():
            yield f"menu {plain(entry.text())}"


def main(seconds, seed):
    refuse_writes_outside(Path.home())
    faulthandler.enable()
    application, theme = start_application(), Theme()
    application.setQuitOnLastWindowClosed(False)
    sys.excepthook = lambda *fault: log(exception="".join(traceback.format_exception(*fault)))
    moves, begun = Moves(random.Random(seed), Path.cwd()), time.monotonic()
    hand, entries, last_tick, next_weighing = None, [], 0.0, 0.0

    def tick():
        nonlocal hand, last_tick, next_weighing
        # A timer that is still in its slot does not fire, so a dialog would end a repeating one.
        QTimer.singleShot(15, tick)
        faulthandler.dump_traceback_later(_SECONDS_FROZEN, exit=True)
        if last_tick and (stall := time.thread_time() - last_tick) > 0.1:
            log(stall=stall)
        elapsed = time.monotonic() - begun
        if hand and hand.poll() is not None:
            # One more turn, for the window to take in the events.
            hand = None
        elif not hand and elapsed > seconds:
            log(tried=moves.tried, entries=entries)
            os._exit(0)
        elif not hand:
            if elapsed > next_weighing:
                next_weighing = elapsed + seconds / 60
                megabytes = psutil.Process().memory_info().rss / 1e6
                log(
                    megabytes=megabytes,
                    widgets=len(QApplication.allWidgets()),
                    objects=len(gc.get_objects()),
                )
            window = current_window()
            name, arguments = moves.next(window)
            log(move=name, at=round(elapsed, 2), working=window.busy)
            hand = subprocess.Popen(["xdotool", *map(str, arguments)])
        last_tick = time.thread_time()

    def current_window():
        if not MainWindow._open:
            window = MainWindow(theme)
            window.setGeometry(0, 0, 1366, 768)
            window.show()
            window.files.open_path(moves.chance.choice(sorted(Path.cwd().glob("start-*.bnjson"))))
            entries[:] = menu_entries(window.menuBar())
        return MainWindow._open[-1]

    QTimer.singleShot(0, tick)
    application.exec()


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
