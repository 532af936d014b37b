"""Reads a workbook of tables back into its network. If anything is at fault, nothing is changed."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bnstudio.errors import Error, FileError
from bnstudio.formats.common.reading import ROUNDING_TOLERANCE
from bnstudio.formats.workbook.cells import Entry, Names, RowFault, entries, folded
from bnstudio.formats.workbook.form import (
    CONTENTS_TITLE,
    DESCRIPTION,
    LONGEST_TEXT,
    NODE,
    SOURCE,
    Form,
)
from bnstudio.formats.workbook.worksheets import read_sheets, sheet_names
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.kinds import parameters, with_outcomes, with_parameters, with_rows
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.model.rows import scaled, with_remainder
from bnstudio.model.tables import ROW_TOLERANCE, Array, misses_one, row_sums
from bnstudio.text import counted, listing, names, quoted

_SAME = 1e-14
"""Spreadsheets keep 15 digits, so a number this close to the old one has not been changed."""
_MOST_FAULTS = 8


class TableChange(NamedTuple):
    node: str
    rows: int
    """How many rows have other numbers."""
    largest: float
    words: bool
    """Whether the table's description or source differs."""

    def __str__(self) -> str:
        numbers = f"{counted(self.rows, 'row')}, by up to {self.largest:.4g}" if self.rows else ""
        words = "its description or source" if self.words else ""
        return f"{self.node}: {'; '.join(filter(None, (numbers, words)))}"


class WorkbookReading(NamedTuple):
    network: Network
    changes: list[TableChange]
    notices: list[str]

    @property
    def summary(self) -> str:
        return (
            f"{counted(len(self.changes), 'table')} changed."
            if self.changes
            else "No table changed."
        )


def read_workbook(network: Network, path: Path, job: Job = UNWATCHED) -> WorkbookReading:
    variables = Names(network.variables, "a node of this network")
    by_sheet = Names(sheet_names(["Contents", *network])[1:])
    homes: dict[str, str] = {}
    nodes, changes, notices, faults, strangers = [], [], [], [], []
    for sheet in read_sheets(path):
        job.check()
        lines, where = list(sheet.rows), f"sheet {quoted(sheet.name)}"
        if not lines or CONTENTS_TITLE in (said := _captions(lines)):
            continue
        try:
            number = variables.require(said[NODE]) if NODE in said else by_sheet.find(sheet.name)
            if number is None:
                strangers.append(sheet.name)
                continue
            form = Form(network, name := network.variables[number])
            if homes.setdefault(name, sheet.name) != sheet.name:
                raise Error(f"is for {quoted(name)}, and so is the sheet {quoted(homes[name])}.")
            node, remarks = _filled(form, list(entries(form, lines, job)))
        except Error as error:
            faults.append(f"{where}{',' if isinstance(error, RowFault) else ':'} {error}")
            continue
        notices += [f"{where}: {remark}" for remark in remarks]
        worded = _worded(node, said)
        if worded is not form.node:
            nodes.append(worded)
            changes.append(_change(form, node, words=worded is not node))
    if faults:
        more = [f"… and {len(faults) - _MOST_FAULTS:,} more sheets."] * (len(faults) > _MOST_FAULTS)
        raise FileError(f"{path}: " + "\n".join([*faults[:_MOST_FAULTS], *more]))
    if not homes:
        raise FileError(
            f"{path}: has no sheet for any node of this network. Name a sheet after its node, or "
            f'put "{NODE} " and the name in a cell above the table.'
        )
    if strangers:
        notices.append(f"Not read, as they name no node: the sheets {names(strangers)}.")
    if unseen := [name for name in network if name not in homes]:
        notices.append(f"Kept as they were, having no visible sheet: {names(unseen)}.")
    return WorkbookReading(network.with_nodes(*nodes) if nodes else network, changes, notices)


def _captions(lines: list[list[str]]) -> dict[str, str]:
    """Takes the captions out of the sheet. Each is followed by its text, or has it to its right."""
    starts = {start.casefold(): start for start in (NODE, DESCRIPTION, SOURCE, CONTENTS_TITLE)}
    said: dict[str, str] = {}
    for line in lines:
        for across, cell in enumerate(line):
            head, colon, text = cell.partition(":")
            if (
                (colon or cell == CONTENTS_TITLE)
                and (start := starts.get(folded(head) + colon))
                and start not in said
            ):
                beside = next(filter(None, line[across + 1 :]), "")
                said[start] = text.removeprefix(" ") if text.strip() else beside
                line[:] = [""] * len(line)
    return said


def _worded(node: Node, said: dict[str, str]) -> Node:
    def newer(start: str, old: str) -> str:
        new = said.get(start, old)
        return old if new is old or new.split() == old[:LONGEST_TEXT].split() else new.strip()

    description, source = (
        newer(DESCRIPTION, node.table_description),
        newer(SOURCE, node.table_source),
    )
    if (description, source) == (node.table_description, node.table_source):
        return node
    return replace(node, table_description=description, table_source=source)


def _change(form: Form, node: Node, *, words: bool) -> TableChange:
    numbers = parameters(node.noisy) if node.noisy else node.table
    after = form.rows if numbers is None else numbers.reshape(form.rows.shape)
    moved = np.abs(after - form.rows).max(axis=1)
    count = np.count_nonzero(moved if form.node.filled_in or numbers is None else after.any(axis=1))
    return TableChange(node.name, int(count), float(moved.max()), words)


def _filled(form: Form, found: list[Entry]) -> tuple[Node, list[str]]:
    """The node itself, if its numbers are as they were."""
    node, places = form.node, [entry.row for entry in found]
    if not found and not (node.filled_in and form.columns):
        return node, []
    remarks = []
    if blank := form.length - len(found):
        kept = "kept as before" if node.filled_in else "left as problems to fill in"
        remarks.append(f"{counted(blank, 'row')} blank or missing, and {kept}.")
    if node.deterministic:
        before = form.rows.argmax(axis=1)
        outcomes = before.copy()
        outcomes[places] = _outcomes(node, found)
        same = np.array_equal(outcomes, before)
        return node if same else with_outcomes(form.network, node.name, outcomes), remarks

    values = np.array([_numbers(entry) for entry in found]).reshape(len(found), len(form.states))
    old = form.rows[places][:, form.states]
    untouched = np.isclose(values, old, rtol=_SAME, atol=0)
    edited = np.flatnonzero(~untouched.all(axis=1) | (not node.filled_in))
    if not len(edited):
        return node, remarks
    values, lines = (
        np.where(untouched, old, values)[edited],
        np.array([found[at].line for at in edited]),
    )
    rows, changed = form.rows.copy(), np.array(places)[edited]
    if node.noisy:
        values = np.nan_to_num(values)
        _require(
            row_sums(values) <= 1 + ROW_TOLERANCE,
            values,
            lines,
            "more than 1. For a percentage, type the % sign",
        )
        rows[changed] = 0
        rows[changed[:, None], form.states] = values
        return with_parameters(form.network, node.name, rows, node.noisy.ranking), remarks
    if not node.filled_in:
        rows[:] = 0
    partly = (untouched & (old > 0)).any(axis=1)[edited] & node.filled_in
    rows[changed] = _summing_to_one(values, partly, lines, remarks)
    return with_rows(form.network, node.name, rows), remarks


def _outcomes(node: Node, found: list[Entry]) -> list[int]:
    states, outcomes = Names(node.states, f"a state of {quoted(node.name)}"), []
    for entry in found:
        try:
            outcomes.append(states.require(entry.cells[0]))
        except Error as error:
            raise RowFault(entry.line, error) from None
    return outcomes


def _numbers(entry: Entry) -> list[float]:
    try:
        return [_number(cell.strip()) for cell in entry.cells]
    except BadNumber as error:
        raise RowFault(entry.line, error) from None


@lru_cache(4096)
def _number(text: str) -> float:
    # A formula such as =1-0.9-0.1 gives a hair below 0.
    if text.startswith("-") and "e-" in text and parse_probability(text[1:]) < _SAME:
        return 0.0
    return parse_probability(text) if text else np.nan


def _summing_to_one(
    values: Array, partly: np.ndarray, lines: np.ndarray, remarks: list[str]
) -> Array:
    """A row that was only `partly` edited misses 1 by oversight, so it is not scaled."""
    blanks, values = np.isnan(values), np.nan_to_num(values)
    percent = np.abs(row_sums(values) / 100 - 1) <= ROUNDING_TOLERANCE
    lone = (blanks.sum(axis=1) == 1) & ~percent
    if percent.any():
        _require(~lone, values, lines, "and has a blank, among rows that sum to 100. Fill it in")
        values[percent] = (values[percent] / 100).round(15)
        remarks.append(f"read as percentages, since they sum to 100: {_rows(lines[percent])}.")
    values[lone] = with_remainder(values[lone], blanks[lone])
    sums = row_sums(values)
    rounded = misses_one(sums)
    _require(~rounded | (np.abs(sums - 1) <= ROUNDING_TOLERANCE) & ~partly, values, lines, "not 1")
    if rounded.any():
        values[rounded] = scaled(values[rounded])
        remarks.append(f"scaled to a sum of 1: {_rows(lines[rounded])}.")
    return values


def _require(good: np.ndarray, values: Array, lines: np.ndarray, fault: str) -> None:
    if not good.all():
        first, *others = np.flatnonzero(~good)
        also = f" See also {_rows(lines[others])}." if others else ""
        raise RowFault(lines[first], f"sums to {values[first].sum():.6g}, {fault}.{also}")


def _rows(lines: np.ndarray) -> str:
    return f"row{'s' * (len(lines) > 1)} {listing(map(str, lines))}"
