"""The formats, one to a row. File dialogs, commands and `load` and `save` all read this table."""

import gc
import gzip
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from bnstudio.errors import FileError, InvalidNetwork, TooCostly, warn
from bnstudio.formats.common.reading import Malformed, Reading
from bnstudio.formats.common.writing import LIBRARIES, Posteriors, WriteOptions, Writing
from bnstudio.formats.disk import read_text, unix_lines, write_atomically
from bnstudio.model.network import Network
from bnstudio.model.project import Project
from bnstudio.text import listing

PathLike = str | os.PathLike[str]


class Format(NamedTuple):
    """Its modules are given by name and load on first use, so that the window starts sooner."""

    name: str
    extensions: tuple[str, ...]
    writer: str
    reader: str = ""
    signature: str = ""
    """A pattern that matches the start of any file of this format."""

    def read(self, text: str) -> Reading:
        reading: Reading = import_module(f"{__package__}.{self.reader}").read(unix_lines(text))
        return reading

    def write(self, project: Project, options: WriteOptions) -> Writing:
        writing: Writing = import_module(f"{__package__}.{self.writer}").write(project, options)
        return writing


NATIVE = Format("BN Studio", (".bnjson", ".json"), "native.write", "native.read", r"\s*[{\[]")
UAI = Format("UAI", (".uai",), "uai.model", "uai.model", r"(?:\s|#[^\r\n]*)*+(?:BAYES|MARKOV)\b")
FORMATS = (
    NATIVE,
    Format(
        "XMLBIF",
        (".xml", ".bifxml", ".xmlbif", ".xbif"),
        "xmlbif.write",
        "xmlbif.read",
        r"\s*+(?=<)(?:[^<]|<!--.*?(?:-->|\Z)|<[!?])*+<(?:\w+:)?BIF\b",
    ),
    Format(
        "GeNIe",
        (".xdsl",),
        "genie.write",
        "genie.read",
        r"\s*+(?=<)(?:[^<]|<!--.*?(?:-->|\Z)|<[!?])*+<smile\b",
    ),
    Format(
        "Hugin",
        (".net",),
        "hugin.write",
        "hugin.read",
        r"(?:\s|%[^\r\n]*)*+(?:net|(?:class|(?:(?:discrete|continuous)\s+)?node)\s++[^\s{]++)\s*+[{%]",
    ),
    Format(
        "Netica",
        (".dne", ".dnet"),
        "netica.write",
        "netica.read",
        r".{0,400}?//\s*~->\[DNET-1\]->~|(?:\s|//[^\r\n]*|/\*.*?\*/)*+bnet\s",
    ),
    UAI,
    Format(
        "BIF",
        (".bif",),
        "bif.write",
        "bif.read",
        r"\s*+network\s[^{}]*+\{|.*?\btype\s++discrete\s*+\[",
    ),
)
"""Those that are read and written."""
EXPORTS = (
    Format("Graphviz", (".dot", ".gv"), "export.dot"),
    Format("TikZ", (".tex",), "export.tikz"),
    Format("Python script", (".py",), "export.script"),
    Format("CSV tables", (".csv",), "export.csv_tables"),
)
"""Those that are only written."""
PICTURES = {".svg": "SVG", ".pdf": "PDF", ".png": "PNG"}
"""Those that `drawing.export` paints."""


def format_named_by(path: Path) -> Format | None:
    name = path.name.lower().removesuffix(".gz")
    return next((known for known in FORMATS + EXPORTS if name.endswith(known.extensions)), None)


def format_by_start(text: str) -> Format | None:
    return next((known for known in FORMATS if re.match(known.signature, text, re.I | re.S)), None)


def read_file(path: PathLike, encoding: str | None = None) -> tuple[Reading, Format]:
    """Read a file by its content or, where that does not tell, by its extension."""
    path = Path(path)
    try:
        text = read_text(path, encoding)
        found = _format_of(path, text)
    except FileError:
        if path.suffix.lower() == ".neta" and path.exists():
            message = "is in Netica's binary .neta format. In Netica, save it as a .dne file."
            raise FileError(f"{path}: {message}") from None
        raise
    try:
        with _collector_paused():
            reading = found.read(text)
    except (Malformed, InvalidNetwork) as error:
        line = f", line {error.line}" if isinstance(error, Malformed) and error.line else ""
        raise FileError(f"{path}{line}: {error}") from None
    if found is UAI:
        from bnstudio.formats.uai.evidence import with_findings

        reading = with_findings(reading, path)
    return reading, found


def write_file(
    project: Project,
    path: PathLike,
    *,
    posteriors: Posteriors | None = None,
    exact: bool = True,
    library: str = LIBRARIES[0],
) -> tuple[str, ...]:
    """Write the format that the extension names, and return notices of what changed or was lost.

    Figures draw `posteriors` as bars, marked as estimates unless `exact`. A script uses `library`.
    """
    path = Path(path)
    data, notices = file_content(project, path, WriteOptions(posteriors, exact, library))
    write_atomically(path, data)
    if format_named_by(path) is UAI:
        from bnstudio.formats.uai.evidence import write_findings

        notices += write_findings(project, path)
    return notices


def file_content(
    project: Project, path: Path, options: WriteOptions
) -> tuple[bytes, tuple[str, ...]]:
    """What `write_file` writes, and its notices."""
    chosen = format_named_by(path)
    if chosen is None:
        choices = listing(
            [*(known.extensions[0] for known in FORMATS + EXPORTS), *PICTURES], 30, "or"
        )
        raise FileError(f"{path}: cannot write this kind of file. End its name with {choices}.")
    try:
        text, notices = chosen.write(project, options)
    except (Malformed, InvalidNetwork, TooCostly) as error:
        raise FileError(f"{path}: cannot be written: {error}") from None
    # Only half of a surrogate pair has no UTF-8; the escape that replaces it is valid JSON.
    data = text.encode(errors="backslashreplace")
    return gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data, notices


def load_project(path: PathLike, *, encoding: str | None = None) -> Project:
    """A file's network with its diagram and saved evidence."""
    reading, _ = read_file(path, encoding)
    warn([f"{path}: {notice}" for notice in reading.notices])
    return reading.project


def load(path: PathLike, *, encoding: str | None = None) -> Network:
    """A file's network. The file may be gzipped."""
    return load_project(path, encoding=encoding).network


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A reader's objects all stay alive, so collecting meanwhile only doubles a large file's time.

    Other threads leave the switch alone, as the window's thread has its own use for it.
    """
    pause = gc.isenabled() and threading.current_thread() is threading.main_thread()
    if pause:
        gc.disable()
    try:
        yield
    finally:
        if pause:
            gc.enable()


def _format_of(path: Path, text: str) -> Format:
    if not text or text.isspace():
        raise FileError(f"{path}: the file is empty.")
    found = format_by_start(text[:100_000]) or format_named_by(path)
    if found is None or not found.reader:
        formats = listing([known.name for known in FORMATS], limit=20)
        raise FileError(f"{path}: not a network that BN Studio can read. It reads {formats} files.")
    return found
