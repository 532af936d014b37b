"""Finds the row of column names, below any title."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bnstudio.formats.cases.columns import Row
from bnstudio.formats.cases.values import folded, is_missing, is_number, unescaped
from bnstudio.formats.cases.widths import has_row_names

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 40
_WITHOUT_SPACES = dict.fromkeys(map(ord, " _."))


class Header(NamedTuple):
    at: int
    """Its place among the rows that were given."""
    known: int
    """How many of its names were expected."""
    holds_values: bool
    """Whether it looks like a case, so that the file may have no header at all."""


def loose(name: str) -> str:
    """Programs put _ or . for the spaces in a name, or leave them out."""
    plain = folded(name).removeprefix("'")
    return plain.translate(_WITHOUT_SPACES) or plain


def find_header(sample: Sequence[Row], expected: Collection[str]) -> Header:
    """`sample` is a file's first rows that are not blank; `expected` holds `loose` names."""
    rows = [[cell.strip() for cell in row] for _, row in sample]
    named = [
        len({loose(unescaped(cell)) for cell in {*row} if cell and expected}.intersection(expected))
        for row in rows[:_MOST_TITLE_ROWS]
    ]
    at = 0 if has_row_names(rows[0], sample[1:]) else _by_shape(rows)
    # Above a single column, a title differs from the heading only by the gap below it.
    narrow = len(rows) > 2 and all(sum(map(bool, row)) == 1 for row in rows)
    if narrow and sample[1][0] > sample[0][0] + 1 and _only_names(rows, 1):
        at = int(" " in "".join(rows[0]))
    best = named.index(max(named))
    if named[best] > named[at] and not _holds_values(rows, best):
        at = best
    # Nodes may be named like values, as 0, 1 and 2 are.
    cells = [cell for cell in sample[at][1] if cell.strip()]
    known = sum(loose(unescaped(cell)) in expected for cell in cells)
    trusted = 2 * known >= len(cells) == len(set(cells))
    return Header(at, named[at], not trusted and _holds_values(rows, at))


def _by_shape(rows: list[list[str]]) -> int:
    """The first row that spans most of the table, unless a fuller row of names follows it."""
    filled = [sum(map(bool, row)) for row in rows]
    # Notes beside a few of the rows do not widen the table.
    width = sorted(filled)[len(filled) * 3 // 4]
    at = next(
        n for n, count in enumerate(filled) if count > width / 2 or _has_index(rows[n], width)
    )
    for later in range(at + 1, min(len(rows) - 1, _MOST_TITLE_ROWS)):
        if _spread(rows[at], width) >= width:
            break
        if _spread(rows[later], width) > _spread(rows[at], width) and _only_names(rows, later):
            at = later
        elif filled[later] >= width:
            break
    return at


def _has_index(row: list[str], width: int) -> bool:
    """pandas and R leave the heading of their first column empty."""
    return len(row) >= width > 1 and not row[0] and all(row[1:width])


def _spread(row: list[str], width: int) -> int:
    return len(set(row) - {""}) + _has_index(row, width)


def _recurs(rows: list[list[str]], at: int, column: int) -> bool:
    cell = rows[at][column : column + 1]
    return any(row[column : column + 1] == cell and row != rows[at] for row in rows[at + 1 :])


def _only_names(rows: list[list[str]], at: int) -> bool:
    cells = [(column, cell) for column, cell in enumerate(rows[at]) if cell]
    return len(set(rows[at]) - {""}) == len(cells) and not any(
        is_missing(cell) or is_number(cell) or _recurs(rows, at, column) for column, cell in cells
    )


def _holds_values(rows: list[list[str]], at: int) -> bool:
    cells = {column: cell for column, cell in enumerate(rows[at]) if cell}
    texts = list(cells.values())
    if texts[0].isdecimal() and len(texts[0]) < 5 and len(texts) > 1:
        start = int(texts[0])
        if texts == [str(start + n) for n in range(len(texts))]:
            return False
    numeric = {column for column, cell in cells.items() if is_number(cell) or is_missing(cell)}
    recurring = {column for column in cells if _recurs(rows, at, column)}
    # A node called Rain may well have a state called Rain, but other nodes will not.
    if not numeric and len(set(texts)) == len(texts):
        if len(recurring) < len(cells):
            return False
        others = {(n, cell) for row in rows[at + 1 :] for n, cell in enumerate(row)}
        shared = any(cell in texts and cells.get(n) != cell for n, cell in others)
        return shared or len(cells) > 2
    return len(numeric | recurring) > len(cells) * 0.75
