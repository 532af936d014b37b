"""Cases as CSV, TSV, xlsx or Netica's .cas, in a form that reads back the same."""

import itertools
import math
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np

from bnstudio.errors import FileError
from bnstudio.formats.cases import WRITTEN_EXTENSIONS
from bnstudio.formats.cases.columns import COUNT_HEADINGS
from bnstudio.formats.cases.header import loose
from bnstudio.formats.cases.reading import extension_of
from bnstudio.formats.cases.values import MISSING_MARKS, escaped, folded
from bnstudio.formats.disk import write_atomically
from bnstudio.formats.workbook.worksheets import Cell, check_sheet_size, write_sheets
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model import EMPTY, MISSING, Array, Cases
from bnstudio.model.cases import InvalidCases
from bnstudio.text import listing, quoted, short_number

Extra = Mapping[str, Array | Sequence[str]]

_CELLS_AT_ONCE = 2**15
_NEEDS_QUOTES = re.compile(r'[,;|"\t\r\n]|^\s|\s$')
_NEEDS_QUOTES_IN_CAS = re.compile(r'[,;|"\s]|/[/*]')


def check_destination(path: str | PathLike[str]) -> None:
    """Lets long work refuse a wrong extension before it starts."""
    if extension_of(Path(path)) not in WRITTEN_EXTENSIONS:
        choices = listing(WRITTEN_EXTENSIONS, conjunction="or")
        raise FileError(f"{path}: the name of a file of cases must end in {choices}.")


def write_cases(
    cases: Cases, path: str | PathLike[str], extra: Extra = EMPTY, *, job: Job = UNWATCHED
) -> None:
    """The extension picks the format. `extra` adds columns of text or numbers; NaN is blank."""
    check_destination(path)
    path = Path(path)
    extension = extension_of(path)
    for heading, cells in extra.items():
        if len(cells) != len(cases):
            raise InvalidCases(f"The column {quoted(heading)} needs one value for each case.")
    headings, columns = [*cases.variables, *extra], list(extra.values())
    if cases.weights is not None:
        taken = set(map(loose, headings))
        free = [heading for heading in COUNT_HEADINGS if loose(heading) not in taken]
        headings.append(free[0] if free else "Number of cases")
        columns.append(cases.weights)

    blocks = partial(_blocks, cases, columns, mark_all=extension == ".cas", job=job)
    if extension == ".xlsx":
        check_sheet_size("Cases", len(cases) + 1, len(headings))
        body: Iterator[Sequence[Cell]] = itertools.chain.from_iterable(blocks(str, float))
        write_sheets(path, {"Cases": itertools.chain([headings], body)})
        return

    separator = "," if extension == ".csv" else "\t"
    special = _NEEDS_QUOTES_IN_CAS if extension == ".cas" else _NEEDS_QUOTES

    def cell(text: str) -> str:
        safe = escaped(text)
        return '"' + safe.replace('"', '""') + '"' if special.search(safe) else safe

    texts = [headings, *cases.states.values(), *(c for c in columns if not _holds_numbers(c))]
    if extension == ".cas":
        start = "// ~->[CASE-1]->~\n"
    else:
        # Without a byte-order mark, Excel misreads what is not ASCII.
        start = "" if all(str(text).isascii() for own in texts for text in own) else "\ufeff"
    lines = itertools.chain(
        [start + separator.join(map(cell, headings))],
        ("\n".join(map(separator.join, rows)) for rows in blocks(cell, short_number)),
    )
    parts = (f"{text}\n".encode() for text in lines)
    write_atomically(path, _gzipped(parts) if path.suffix.lower() == ".gz" else parts)


def _gzipped(parts: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(4, wbits=31)
    yield from map(packer.compress, parts)
    yield packer.flush()


def _holds_numbers(column: Array | Sequence[str]) -> TypeGuard[Array]:
    return isinstance(column, np.ndarray) and column.dtype.kind in "fiu"


def _blocks(
    cases: Cases,
    extra: Sequence[Array | Sequence[str]],
    text: Callable[[str], Any],
    number: Callable[[float], Any],
    mark_all: bool,
    job: Job,
) -> Iterator[Iterator[tuple[Any, ...]]]:
    """The rows, some at a time, with their cells made by `text` and `number`.

    A missing value is an empty cell, but a row with no value at all would pass for blank.
    """

    def numeric(value: float) -> Any:
        if math.isfinite(value):
            return number(value)
        return "" if math.isnan(value) else text(str(value))

    marks, cells = ("*", *MISSING_MARKS) if mark_all else MISSING_MARKS, []
    for states in cases.states.values():
        taken = set(map(folded, states))
        mark = next((mark for mark in marks if folded(mark) not in taken), "")
        # The codes -2 and -1 pick these from the end.
        cells.append(np.array([*map(text, states), mark, mark if mark_all else ""], dtype=object))
    step = max(1, _CELLS_AT_ONCE // max(1, len(cells) + len(extra)))
    for start in range(0, len(cases), step):
        job.report(start / len(cases))
        codes = cases.codes[:, start : start + step]
        codes = codes - (codes == MISSING).all(axis=0)
        columns = [own.take(row).tolist() for own, row in zip(cells, codes)]
        for values in (column[start : start + step] for column in extra):
            if _holds_numbers(values):
                columns.append(list(map(numeric, values.tolist())))
            else:
                columns.append([text(str(value)) for value in values])
        yield zip(*columns)
