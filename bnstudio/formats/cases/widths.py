"""Rows that have more or fewer cells than the header."""

from collections.abc import Sequence
from pathlib import Path

from bnstudio.errors import FileError
from bnstudio.formats.cases.columns import Column, Row
from bnstudio.formats.cases.values import is_number
from bnstudio.text import counted, quoted


def has_row_names(headings: Sequence[str], rows: Sequence[Row]) -> bool:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    if len(rows) < 2 or any(len(row) != len(headings) + 1 or not row[-1] for _, row in rows):
        return False
    return [row[0] for _, row in rows] == [str(n + 1) for n in range(len(rows))]


class Widths:
    """Some programs leave off the empty cells at a row's end. But a cell that someone forgot also
    makes a row short, and moves the values after it. So short rows must be the file's habit.
    """

    def __init__(self, path: Path, headings: Sequence[str]) -> None:
        self._path, self._width = path, len(headings)
        self._named = max(at + 1 for at, heading in enumerate(headings) if heading.strip())
        self._short = 0
        self._first: Row = (0, [])
        self._last = self._first

    def fitted(self, row: Row) -> Row:
        cells, width = row[1], self._width
        if len(cells) == width:
            return row
        if any(map(str.strip, cells[width:])):
            raise self._error(row, "A value that holds the separator needs quotation marks.")
        if len(cells) < self._named:
            self._first, self._last = self._first if self._short else row, row
            self._short += 1
        return row[0], (cells + [""] * width)[:width]

    def notices(self, columns: Sequence[Column], last_row: int, gaps: bool) -> tuple[str, ...]:
        """Raises unless short rows are safe. `gaps` is whether the file can have an empty cell."""
        if not self._short:
            return ()
        advice = "Give each column a value, or ? where it is missing."
        end = columns[self._named - 1]
        empty_ends = int(end.tallies[[not text.strip() for text in end.texts]].sum())
        if not gaps or self._short == 1 or empty_ends > self._short:
            raise self._error(self._first, advice)
        number, cells = self._last
        unique = columns[0].tallies[columns[0].codes[-1]] == 1
        if number == last_row and len(cells) == 1 and unique and not is_number(cells[0]):
            raise self._error(self._last, f"If it is a note, remove it. {advice}")
        where = f"{self._short:,} rows end early, from row {self._first[0]} on"
        return (f"{where}. Their last values are read as missing.",)

    def _error(self, row: Row, advice: str) -> FileError:
        number, cells = row
        return FileError(
            f"{self._path}, row {number}: has {counted(len(cells), 'cell')}, starting with "
            f"{quoted(cells[0].strip(), 30)}, but the header has {self._width:,}. {advice}"
        )
