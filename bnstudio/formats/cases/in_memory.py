"""A table that is held in Python, as if it had been read from a file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from bnstudio.formats.cases.coding import Numbering
from bnstudio.formats.cases.columns import CaseFile, Column
from bnstudio.jobs import Job
from bnstudio.model import MISSING, Cases
from bnstudio.model.cases import InvalidCases
from bnstudio.text import counted, quoted

Table = Mapping[Any, Iterable[Any]] | Iterable[Mapping[Any, Any]]
"""Columns by name, as a data frame has them too; or a mapping for each case."""


def case_file_of(table: Table) -> CaseFile:
    """None, NaN and a key that a case lacks are missing values. Rows count from 1."""
    columns: list[Column] = []
    for heading, values in _columns_in(table):
        name, numbering = str(heading), Numbering()
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise InvalidCases(f"The column {quoted(name)} must be a list of values.")
        codes = np.fromiter(map(numbering.recent.__getitem__, map(_text, values)), np.int32)
        if columns and len(codes) != len(columns[0].codes):
            raise InvalidCases(
                f"The column {quoted(name)} has {counted(len(codes), 'value')}, but "
                f"{quoted(columns[0].name)} has {len(columns[0].codes):,}."
            )
        if any(column.name == name for column in columns):
            raise InvalidCases(f"Two columns are called {quoted(name)}.")
        columns.append(Column(name, name, *numbering.finished(codes)))
    if not columns or not len(columns[0].codes):
        raise InvalidCases("There are no cases.")
    return CaseFile(Path("data"), tuple(columns), np.arange(len(columns[0].codes)) + 1)


def as_case_file(cases: Cases, title: str, job: Job) -> CaseFile:
    """Cases that were never in a file, with each state's name as its text."""
    columns = []
    for (name, states), codes in zip(cases.states.items(), cases.codes):
        job.check()
        found, firsts = np.unique(codes, return_index=True)
        in_order = found[firsts.argsort()]
        # The code of a missing value, -1, picks the last place.
        places = np.zeros(len(states) + 1, np.min_scalar_type(-len(states) - 1))
        places[in_order] = np.arange(len(in_order))
        texts = tuple("" if code == MISSING else states[code] for code in in_order)
        columns.append(Column(name, name, texts, places[codes]))
    return CaseFile(Path(title), tuple(columns), cases.row_numbers)


def _columns_in(table: Any) -> Iterable[tuple[object, object]]:
    if hasattr(table, "items"):
        return list(table.items())
    rows = list(table) if isinstance(table, Iterable) else [table]
    if not all(isinstance(row, Mapping) for row in rows):
        raise InvalidCases(
            "Give the cases as a file's name, a dictionary of columns or a list of dictionaries."
        )
    headings = dict.fromkeys(heading for row in rows for heading in row)
    return ((heading, [row.get(heading) for row in rows]) for heading in headings)


def _text(value: object) -> str:
    if isinstance(value, str):
        return str(value)
    # The last two are how pandas shows what is missing.
    return "" if (text := str(value)) in ("nan", "<NA>", "NaT") or value is None else text
