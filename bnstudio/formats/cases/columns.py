"""A file of cases as it stands, before its columns are tied to any network."""

import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import FileError
from bnstudio.formats.cases.values import folded, is_missing, is_number, numbers_in
from bnstudio.model.cases import Codes
from bnstudio.model.tables import Array
from bnstudio.phrases import on_one_line, quoted, suggestion

COUNT_HEADINGS = ("NumCases", "Count", "Counts", "Freq", "_weight")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """The heading, made unique within the file."""
    heading: str
    texts: tuple[str, ...]
    """Each distinct cell, in order of first appearance."""
    codes: Codes
    """For each case, the place of its cell in `texts`."""
    decimal_comma: bool | None = None

    @cached_property
    def numbers(self) -> Array:
        """For each text, its number or NaN."""
        return numbers_in(self.texts, self.decimal_comma)

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        """For each text, whether it is empty or a mark such as ? or NA."""
        missing = np.isnan(self.numbers)
        missing[missing] = list(map(is_missing, itertools.compress(self.texts, missing)))
        return missing

    @cached_property
    def tallies(self) -> NDArray[np.intp]:
        """For each text, the number of rows that hold it."""
        return np.bincount(self.codes, minlength=len(self.texts))

    @cached_property
    def first_cases(self) -> NDArray[np.intp]:
        """For each text, the first case that holds it."""
        return np.searchsorted(np.maximum.accumulate(self.codes), np.arange(len(self.texts)))

    def shown(self, text: int) -> str:
        return quoted(on_one_line(self.texts[text].strip()))

    def doubt(self, text: int) -> str:
        """A sentence, with a leading space, if the text could be either of two numbers."""
        if np.isnan(self.numbers[text]) and "," in self.texts[text] and is_number(self.texts[text]):
            return " Its comma could mark decimals or thousands: write the number without it."
        return ""


@dataclass(frozen=True, eq=False, repr=False)
class CaseFile:
    path: Path
    columns: tuple[Column, ...]
    row_numbers: NDArray[np.int64]
    """Each case's row, as a spreadsheet would number it."""
    notices: tuple[str, ...] = ()
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """Of a workbook, those that hold anything. `sheet` is the one that was read."""

    def column(self, name: str) -> Column:
        """By its name or, failing that, in another letter case."""
        for spelling in (str, folded):
            for column in self.columns:
                if spelling(column.name) == spelling(name):
                    return column
        offer = suggestion(name, (column.name for column in self.columns))
        raise FileError(f"{self.path}: has no column {quoted(name)}.{offer}")

    def first_row(self, column: Column, text: int) -> int:
        return int(self.row_numbers[column.first_cases[text]])

    def place(self, column: Column, text: int) -> str:
        """The start of a message about the first cell that holds the text."""
        return f"{self.path}, row {self.first_row(column, text)}, column {quoted(column.name)}"

    def counts_column(self, choice: str | bool, spare: Iterable[Column]) -> Column | None:
        """The column named; or, for True, a spare one whose heading says that it holds counts."""
        if isinstance(choice, str):
            return self.column(choice)
        by_heading = {folded(column.name): column for column in spare} if choice else {}
        found = (by_heading.get(folded(heading)) for heading in COUNT_HEADINGS)
        return next((c for c in found if c and not np.isnan(c.numbers).all()), None)

    def weights(self, column: Column) -> Array:
        bad = ~((column.numbers >= 0) & (column.numbers <= 1e15))
        if bad.any():
            text = int(bad.argmax())
            raise FileError(
                f"{self.place(column, text)}: {column.shown(text)} is not a count "
                f"of cases, which is a number from 0 to 10¹⁵.{column.doubt(text)}"
            )
        return column.numbers[column.codes]

    def check_for_summary_rows(self, columns: Sequence[Column]) -> None:
        """Where no node's states are there to refuse them, such rows would pass for cases."""
        for column in columns:
            last = int(column.codes[-1])
            if _TOTAL.fullmatch(folded(column.texts[last])) and column.tallies[last] == 1:
                raise FileError(f"{self.place(column, last)}: this is a row of totals. Remove it.")
        if len(columns) > 2 and all(column.heading in column.texts for column in columns):
            cases = {int(c.first_cases[c.texts.index(c.heading)]) for c in columns}
            if len(cases) == 1:
                row = self.row_numbers[cases.pop()]
                raise FileError(f"{self.path}, row {row}: repeats the column names. Remove it.")

    def __len__(self) -> int:
        return len(self.row_numbers)
