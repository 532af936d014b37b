"""What all commands share: reading the network, and printing notices, progress and results."""

import argparse
import sys
import time
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from bnstudio.formats.registry import read_file
from bnstudio.jobs import Job
from bnstudio.model import Project

DOCUMENTS = ".pdf, .html, .md, .tex or .txt"

Output = dict[str, Any] | str | None
"""What a command has to print: an object, which is only for --json; or text; or nothing."""


def add_repeated(to: argparse._ActionsContainer, *flags: str, form: str, help: str = "") -> None:
    """Add an option that may be given any number of times."""
    to.add_argument(*flags, action="append", default=[], metavar=form, help=help)


def read_project(options: argparse.Namespace) -> Project:
    reading, _ = read_file(options.file, options.encoding)
    notify(reading.notices, options.file)
    return reading.project


def notify(notices: Iterable[str], file: object = None) -> None:
    """Print notices, each after the name of the `file` that it is about, if there is one."""
    TERMINAL.clear()
    about = "" if file is None else f"{file}: "
    for notice in notices:
        print(f"bnstudio: notice: {about}{notice}", file=sys.stderr)


def given_fields(record: NamedTuple) -> dict[str, Any]:
    return {key: value for key, value in record._asdict().items() if value is not None}


class TerminalJob(Job):
    """Shows on a terminal the share of the work that is done, or else the seconds so far.

    It is a context manager, which clears its line on leaving.
    """

    def __init__(self) -> None:
        self._shown = ""
        self.clear()

    def __enter__(self) -> Self:
        self.clear()
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Wipes the line, and starts afresh for the next piece of work."""
        self._on_terminal, self._start = sys.stderr.isatty(), time.monotonic()
        self._share: float | None = None
        self._show("")

    def check(self) -> None:
        if self._share is None and (seconds := int(time.monotonic() - self._start)):
            self._show(f"Working… {seconds} s")

    def report(self, share: float, partial: object = None) -> None:
        self._share = share
        self._show(f"Working… {share:.0%}")

    def _show(self, text: str) -> None:
        if self._on_terminal and text != self._shown:
            print(f"\r{' ' * len(self._shown)}\r{text}", end="", file=sys.stderr, flush=True)
            self._shown = text


TERMINAL = TerminalJob()
"""The job for all of a command's work. Notices share its line, so `notify` clears it."""
