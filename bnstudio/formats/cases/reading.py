"""From a file to its columns of distinct texts."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from bnstudio.errors import FileError
from bnstudio.formats.cases.columns import CaseFile, Column
from bnstudio.formats.cases.header import SAMPLE_ROWS, find_header, loose
from bnstudio.formats.cases.records import Records, Row
from bnstudio.formats.cases.values import needs_decimal_comma, unescaped
from bnstudio.formats.disk import read_text
from bnstudio.formats.sheets import WORKBOOK_EXTENSIONS, Sheet, read_sheets
from bnstudio.model.cases import code_type
from bnstudio.model.network import Network
from bnstudio.phrases import counted, names, quoted
from bnstudio.progress import Checkpoint, Progress, carry_on, unreported

MOST_DISTINCT_TEXTS = 10**7
MOST_COLUMNS = 20_000
_CELLS_AT_ONCE = 2**14


def extension_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_case_file(
    path: str | PathLike[str],
    network: Network | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    checkpoint: Checkpoint = carry_on,
    progress: Progress = unreported,
) -> CaseFile:
    """The names in `network` help to find the header, and a workbook's sheet."""
    path = Path(path)
    nodes = network.nodes if network else ()
    expected = {loose(text) for node in nodes for text in (node.name, node.title)}

    def report(share: float) -> None:
        checkpoint()
        progress(share)

    if extension_of(path) in WORKBOOK_EXTENSIONS:
        return _from_workbook(path, sheet, expected, report)
    records = Records(path, read_text(path, encoding), extension_of(path), expected)
    file = _from_rows(path, records.rows(), expected, lambda _: report(records.share), unescaped)
    texts = itertools.chain.from_iterable(column.texts for column in file.columns)
    if records.separator == ";" and any(map(needs_decimal_comma, texts)):
        return replace(file, columns=tuple(replace(c, decimal_comma=True) for c in file.columns))
    return file


def _from_workbook(
    path: Path, wanted: str | None, expected: Collection[str], report: Progress
) -> CaseFile:
    """The sheet that is wanted, or whose header has the most expected names, or the longest."""
    found: dict[str, tuple[tuple[int, int], Sheet, Iterator[Row]]] = {}
    for sheet in read_sheets(path):
        report(0)
        rows = (row for row in enumerate(sheet.rows, 1) if any(map(str.strip, row[1])))
        if sample := list(itertools.islice(rows, SAMPLE_ROWS)):
            known = find_header([cells for _, cells in sample], expected).known
            found[sheet.name] = (known, sheet.height), sheet, itertools.chain(sample, rows)
    if not found:
        raise FileError(f"{path}: is empty.")
    if wanted is not None and wanted not in found:
        raise FileError(f"{path}: has no sheet {quoted(wanted)} of cases; it has {names(found)}.")
    _, chosen, cases = found[wanted or max(found, key=lambda name: found[name][0])]
    file = _from_rows(path, cases, expected, lambda row: report(row / chosen.height), str)
    file = replace(file, sheet=chosen.name, sheets=tuple(found))
    if wanted is None and len(found) > 1:
        others = names(name for name in found if name != chosen.name)
        notice = f"Read the sheet {quoted(chosen.name)}, and not {others}."
        return replace(file, notices=(notice, *file.notices))
    return file


def _from_rows(
    path: Path,
    rows: Iterator[Row],
    expected: Collection[str],
    reached: Callable[[int], None],
    cleaned: Callable[[str], str],
) -> CaseFile:
    sample = list(itertools.islice(rows, SAMPLE_ROWS))
    if not sample:
        raise FileError(f"{path}: is empty.")
    header = find_header([cells for _, cells in sample], expected)
    top, headings = sample[header.at]
    if header.holds_values:
        raise FileError(
            f"{path}, row {top}: holds values ({names(filter(None, headings), 3)}), not column "
            "names. Add a header row that names each column's variable."
        )
    if len(headings) > MOST_COLUMNS:
        raise FileError(f"{path}: has more than the limit of {MOST_COLUMNS:,} columns.")

    width = len(headings)
    seen = [defaultdict[str, int](itertools.count().__next__) for _ in headings]
    blocks, row_numbers = [], []
    body = itertools.chain(sample[header.at + 1 :], rows)
    while block := list(itertools.islice(body, max(16, _CELLS_AT_ONCE // width))):
        numbers, lines = zip(*block)
        if set(map(len, lines)) != {width}:
            lines = tuple(_fitted(path, row, headings) for row in block)
        cells = itertools.chain.from_iterable(lines)
        coded = map(operator.getitem, itertools.cycle(seen), cells)
        codes = np.fromiter(coded, np.int32, width * len(lines)).reshape(-1, width)
        blocks.append(codes.T.astype(code_type(int(codes.max()) + 1), order="C"))
        row_numbers.append(np.array(numbers))
        if sum(map(len, seen)) > MOST_DISTINCT_TEXTS:
            raise FileError(
                f"{path}: holds more than the limit of {MOST_DISTINCT_TEXTS:,} different values. "
                "Round its numbers, or remove the columns that are not needed."
            )
        reached(numbers[-1])
    if not blocks:
        raise FileError(f"{path}: has no cases below the column names in row {top}.")

    columns: dict[str, Column] = {}
    for at, (heading, texts) in enumerate(zip(map(cleaned, headings), seen)):
        if heading.strip() or any(map(str.strip, texts)):
            stem = heading.strip() or f"Column {at + 1}"
            copies = itertools.chain([stem], (f"{stem} ({n})" for n in itertools.count(at + 1)))
            name = next(name for name in copies if name not in columns)
            own = np.concatenate([codes[at] for codes in blocks], dtype=code_type(len(texts)))
            columns[name] = Column(name, heading, tuple(map(cleaned, texts)), own)
    skipped = f"Skipped {counted(header.at, 'row')} of text above the column names in row {top}."
    notices = (skipped,) if header.at else ()
    return CaseFile(path, tuple(columns.values()), np.concatenate(row_numbers), notices)


def _fitted(path: Path, row: Row, headings: list[str]) -> list[str]:
    """Only empty cells may be cut off, and only columns without a name filled up."""
    number, cells = row
    if any(map(str.strip, cells[len(headings) :] + headings[len(cells) :])):
        advice = (
            "A value that holds the separator needs quotation marks."
            if len(cells) > len(headings)
            else "Give each column a value, or ? where it is missing."
        )
        raise FileError(
            f"{path}, row {number}: has {counted(len(cells), 'cell')}, starting with "
            f"{quoted(cells[0].strip(), 30)}, but the header has {len(headings):,}. {advice}"
        )
    return (cells + [""] * len(headings))[: len(headings)]
