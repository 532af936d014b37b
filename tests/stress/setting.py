"""A display and a scratch folder of their own, for a window that is about to be ill-treated."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bnstudio.qt_checks import missing_packages

ROOT = Path(__file__).resolve().parents[2]
MISSING_TOOLS = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
MISSING_TOOLS += missing_packages(x11=True)


def options_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scratch", type=Path, help="a new folder (default: a temporary one)")
    return parser


def scratch_folder(chosen):
    if MISSING_TOOLS:
        sys.exit(f"This needs {' and '.join(MISSING_TOOLS)}. Xvfb is in the package xvfb.")
    if chosen:
        chosen.mkdir(parents=True)
    return Path(chosen or tempfile.mkdtemp(prefix="bnstudio-stress-")).resolve()


@contextlib.contextmanager
def own_desktop(scratch):
    """The environment of a process whose screen, home, settings and temporary files are private."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield {
                "DISPLAY": f":{int(server.stdout.readline())}",
                **dict.fromkeys(("HOME", "TMPDIR", "XDG_RUNTIME_DIR"), str(scratch)),
                "DBUS_SESSION_BUS_ADDRESS": "disabled:",
                "LANG": "C.UTF-8",
                "PATH": os.environ["PATH"],
                "PYTHONPATH": str(ROOT),
                "PYTHONDONTWRITEBYTECODE": "1",
            }
        finally:
            server.terminate()
