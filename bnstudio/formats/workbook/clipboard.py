"""Blocks of a table as text, to and from a spreadsheet's clipboard."""

import csv
import io
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import Error
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.model.rows import Cells
from bnstudio.text import counted, quoted

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_MOST_TITLE_ROWS = 10


class Block(NamedTuple):
    """Pasted numbers, with NaN for an empty cell. Headings, if any, fix their rows."""

    values: Array
    rows: NDArray[np.intp] | None = None

    def placed(self, selected: Cells) -> Array:
        """The block within its table, from the first selected cell, with NaN elsewhere.

        A single number fills the whole selection, and a single row each selected row.
        """
        placed = np.full(selected.shape, np.nan)
        (height, width), (row_count, state_count) = self.values.shape, selected.shape
        top, left = divmod(int(selected.argmax()), state_count)
        top, left = 0 if height == row_count else top, 0 if width == state_count else left
        if self.rows is not None:
            placed[self.rows] = self.values
        elif self.values.size == 1:
            placed[selected] = self.values.item()
        elif top + height > row_count or left + width > state_count:
            raise Error(
                f"The pasted block is {height:,} by {width:,}, but from this cell there is room "
                f"for {row_count - top:,} by {state_count - left:,}."
            )
        else:
            rows = (
                selected.any(axis=1) if height == 1 and selected.any() else slice(top, top + height)
            )
            placed[rows, left : left + width] = self.values
        return placed


def numbers_text(values: Array, decimal_point: str = ".") -> str:
    lines = ("\t".join(map(repr, row)) for row in values.tolist())
    return "\n".join(lines).replace(".", decimal_point) + "\n"


def table_text(network: Network, variable: str, decimal_point: str = ".") -> str:
    """The whole table, under a heading and with the parents' states before each row."""
    parents = network.parents(variable)
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerow(map(inert, (*parents, *network.states(variable))))
    labels = itertools.product(*([inert(s) for s in network.states(p)] for p in parents))
    numbers = numbers_text(network.rows(variable), decimal_point).splitlines()
    writer.writerows([*label, *row.split("\t")] for label, row in zip(labels, numbers))
    return text.getvalue()


def read_block(network: Network, variable: str, text: str) -> Block:
    """Bare numbers, or a table with a title, state names above or parent states beside them."""
    lines = _cells(text)
    states, parents = network.states(variable), network.parents(variable)
    for at, line in enumerate(lines[:_MOST_TITLE_ROWS]):
        if _is_heading(network, variable, line, len(lines) - at - 1):
            body = lines[at + 1 :]
            parent_columns = _columns_named(line, parents)
            taken = [column for column in parent_columns if column is not None]
            state_columns = _columns_named(
                ["" if c in taken else t for c, t in enumerate(line)], states
            )
            values = _numbers([[row[c] for c in state_columns if c is not None] for row in body])
            if not parents or len(taken) < len(parents):
                taken = list(range(len(parents))) if _labelled(network, variable, body) else []
            rows = (
                _row_numbers(network, variable, [[row[c] for c in taken] for row in body])
                if taken
                else None
            )
            return Block(values, rows)

    body = list(itertools.dropwhile(lambda line: not any(map(_is_number, line)), lines))
    if not body:
        raise Error("The clipboard holds no numbers.")
    for skipped in lines[: len(lines) - len(body)]:
        named = [c for c in _columns_named(skipped, states) if c is not None]
        if named and sum(map(bool, skipped)) > 1:
            raise Error(f"The pasted heading names only some of the states of {quoted(variable)}.")
    if _labelled(network, variable, body):
        rows = _row_numbers(network, variable, [row[: len(parents)] for row in body])
        return Block(_numbers([row[len(parents) :] for row in body]), rows)
    return Block(_numbers(body))


def inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _cells(text: str) -> list[list[str]]:
    """Rows of equal length, without the empty rows and the empty columns at either side."""
    if "\t" in text or ";" in text:
        separator = "\t" if "\t" in text else ";"
    elif all(map(_is_number, filter(str.strip, text.splitlines()))):
        separator = "\t"
    elif "," in text and ("." in text or ", " in text or " " not in text.strip()):
        separator = ","
    else:
        separator = " "
    try:
        read = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        lines = [[cell.strip() for cell in line] for line in read if "".join(line).strip()]
    except csv.Error:
        raise Error("The clipboard does not hold a table.") from None
    columns = list(itertools.zip_longest(*lines, fillvalue=""))
    used = [at for at, column in enumerate(columns) if any(column)]
    return [list(row) for row in zip(*columns[used[0] : used[-1] + 1])] if used else []


def _is_number(text: str) -> bool:
    try:
        parse_probability(text.replace("-", "+"))
    except BadNumber:
        return False
    return True


def _columns_named(cells: Sequence[str], names: Sequence[str]) -> list[int | None]:
    return [
        next((at for at, cell in enumerate(cells) if _match(cell, names) == n), None)
        for n in range(len(names))
    ]


def _match(cell: str, names: Sequence[str]) -> int | None:
    """The name that a cell stands for: as it is or, failing that, in another letter case."""
    for typed in (cell.removeprefix("'"), cell):
        if typed in names:
            return names.index(typed)
    folded = cell.removeprefix("'").casefold()
    alike = [at for at, name in enumerate(names) if name.strip().casefold() == folded]
    return alike[0] if len(alike) == 1 else None


def _is_heading(network: Network, variable: str, line: list[str], rows_below: int) -> bool:
    states, parents = network.states(variable), network.parents(variable)
    if not rows_below or len(line) < len(states) or None in _columns_named(line, states):
        return False
    # Where the states are called 0 and 1, a row of numbers looks like a heading.
    names_parents = bool(parents) and None not in _columns_named(line, parents)
    tops_whole_table = rows_below == len(network.rows(variable))
    if not all(map(_is_number, states)):
        # A row's labels can be the node's own state names too, but then numbers follow them.
        return names_parents or not any(map(_is_number, line))
    return names_parents or tops_whole_table


def _labelled(network: Network, variable: str, body: list[list[str]]) -> bool:
    count = len(network.parents(variable))
    return count > 0 and len(body[0]) == count + len(network.states(variable))


def _row_numbers(network: Network, variable: str, labels: list[list[str]]) -> NDArray[np.intp]:
    rows = np.zeros(len(labels), dtype=np.intp)
    for parent, cells in zip(network.parents(variable), zip(*labels)):
        states = network.states(parent)
        numbers = {cell: _match(cell, states) for cell in set(cells)}
        for cell in cells:
            if numbers[cell] is None:
                raise Error(
                    f"Pasted row {cells.index(cell) + 1}: {quoted(cell)} is not a state of "
                    f"{quoted(parent)}."
                )
        rows = rows * len(states) + np.array([numbers[cell] for cell in cells])
    if repeats := len(rows) - len(np.unique(rows)):
        raise Error(f"The pasted block repeats the parent states of {counted(repeats, 'row')}.")
    return rows


def _numbers(rows: list[list[str]]) -> Array:
    known = {"": np.nan}
    for number, row in enumerate(rows, 1):
        for cell in row:
            if cell not in known:
                try:
                    known[cell] = parse_probability(cell)
                except BadNumber as error:
                    raise Error(f"Pasted row {number}: {error}") from None
    return np.array([[known[cell] for cell in row] for row in rows])
