"""The steps that the builds for every system share."""

import os
import subprocess
import sys
from pathlib import Path

from installer.launch import ROOT

RECIPES = ROOT / "installer"
# Read as text, because importing the package needs its libraries.
VERSION = (ROOT / "bnstudio" / "version.py").read_text().split('__version__ = "')[1].split('"')[0]


def pins() -> list[str]:
    lines = (RECIPES / "pins.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def download_path(ending: str) -> Path:
    return ROOT / "dist" / f"bnstudio-{VERSION}-{ending}"


def run(*command: str | Path) -> None:
    # Through pipes, because Python under Wine cannot start with its output going to a file.
    done = subprocess.run(command, cwd=ROOT, input=b"", capture_output=True)
    sys.stderr.buffer.write(done.stdout + done.stderr)
    if done.returncode:
        sys.exit(f"This step failed, for the reason above: {' '.join(map(str, command))}")


def freeze(python: list[str], work: Path, destination: Path) -> Path:
    """Runs PyInstaller on bnstudio.spec."""
    print("Gathering the program and its libraries …", flush=True)
    os.environ["PYINSTALLER_CONFIG_DIR"] = str(work / "cache")
    os.environ.pop("PYTHONPATH", None)
    run(
        *(*python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
        *(f"--workpath={work}", f"--distpath={destination}", "installer/bnstudio.spec"),
    )
    return destination
