"""Keeps a save from erasing what a file holds and the caller never had."""

import contextlib
import os
from pathlib import Path

from bnstudio.errors import FileError
from bnstudio.formats.common.reading import Omission, Reading
from bnstudio.formats.common.writing import LAID_OUT
from bnstudio.formats.disk import is_file, read_bytes, read_text
from bnstudio.formats.registry import FORMATS, NATIVE, format_by_start, format_named_by, read_file
from bnstudio.model.project import Diagram
from bnstudio.text import listing


def require_nothing_lost(path: Path, advice: str, *, network_alone: bool = False) -> None:
    """Raises if the file at `path` has parts that loading leaves out, and so a save would erase.

    With `network_alone`, those include all that a project has beside its network.
    """
    named = format_named_by(path)
    if named not in FORMATS or not is_file(path) or (named is NATIVE and not network_alone):
        return
    if (reading := _reading_of(path, advice)) is None:
        return
    project, notices = reading
    if omitted := " ".join(notice for notice in notices if isinstance(notice, Omission)):
        raise FileError(
            f"{path}: saving would erase what BN Studio cannot read. {omitted} {advice}"
        )
    if not network_alone:
        return
    parts = {
        "diagram": project.diagram != Diagram() and LAID_OUT.encode() not in read_bytes(path),
        "evidence": project.conditions,
        "scenarios": project.scenarios,
        "exercises": project.exercises,
    }
    if lost := listing([part for part, present in parts.items() if present]):
        raise FileError(
            f"{path}: saving a network alone would erase the file's {lost}. To keep everything, "
            f"open it with load_project, edit that project and save it. {advice}"
        )


def require_source_kept(source: Path, destination: Path) -> None:
    """Raises if a command would write over the file that it read, and so erase a part of it."""
    if os.path.realpath(source) == os.path.realpath(destination):
        require_nothing_lost(destination, "Write to another file.")


def _reading_of(path: Path, advice: str) -> Reading | None:
    """What the file holds, if it is a network. Raises if it starts like one but cannot be read."""
    fault = None
    # Latin-1 stands in for an encoding that was named.
    for encoding in (None, "latin-1"):
        try:
            return read_file(path, encoding)[0]
        except FileError as error:
            with contextlib.suppress(FileError):
                if not fault and format_by_start(read_text(path, encoding)[:100_000]):
                    fault = error
    if fault:
        raise FileError(f"{fault} Saving would erase this file, which cannot be read. {advice}")
    return None
