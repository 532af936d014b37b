"""From a file to its columns of distinct texts."""

import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from bnstudio.errors import FileError
from bnstudio.formats.cases.coding import Coder, Row
from bnstudio.formats.cases.columns import CaseFile, Column
from bnstudio.formats.cases.header import SAMPLE_ROWS, find_header, loose
from bnstudio.formats.cases.records import Records
from bnstudio.formats.cases.values import needs_decimal_comma, unescaped
from bnstudio.formats.disk import read_text
from bnstudio.formats.sheets import WORKBOOK_EXTENSIONS, Sheet, read_sheets
from bnstudio.model.network import Network
from bnstudio.phrases import counted, names, quoted
from bnstudio.progress import Checkpoint, Progress, carry_on, unreported

MOST_COLUMNS = 20_000
_ROWS_AT_ONCE = 256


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
    file = _from_rows(path, records.rows(), records.rest, expected, report, unescaped)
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
            known = find_header(sample, expected).known
            found[sheet.name] = (known, sheet.height), sheet, itertools.chain(sample, rows)
    if not found:
        raise FileError(f"{path}: is empty.")
    if wanted is not None and wanted not in found:
        raise FileError(f"{path}: has no sheet {quoted(wanted)} of cases; it has {names(found)}.")
    _, chosen, cases = found[wanted or max(found, key=lambda name: found[name][0])]

    def rest(coder: Coder) -> Iterator[float]:
        while block := list(itertools.islice(cases, _ROWS_AT_ONCE)):
            coder.add_rows(block)
            yield block[-1][0] / chosen.height

    file = _from_rows(path, cases, rest, expected, report, str)
    file = replace(file, sheet=chosen.name, sheets=tuple(found))
    if wanted is None and len(found) > 1:
        others = names(name for name in found if name != chosen.name)
        notice = f"Read the sheet {quoted(chosen.name)}, and not {others}."
        return replace(file, notices=(notice, *file.notices))
    return file


def _from_rows(
    path: Path,
    rows: Iterator[Row],
    rest: Callable[[Coder], Iterator[float]],
    expected: Collection[str],
    report: Progress,
    cleaned: Callable[[str], str],
) -> CaseFile:
    sample = list(itertools.islice(rows, SAMPLE_ROWS))
    if not sample:
        raise FileError(f"{path}: is empty.")
    header = find_header(sample, expected)
    top, headings = sample[header.at]
    if header.holds_values:
        raise FileError(
            f"{path}, row {top}: holds values ({names(filter(None, headings), 3)}), not column "
            "names. Add a header row that names each column's variable."
        )
    if len(headings) > MOST_COLUMNS:
        raise FileError(f"{path}: has more than the limit of {MOST_COLUMNS:,} columns.")

    coder = Coder(path, headings)
    coder.add_rows(sample[header.at + 1 :])
    for share in rest(coder):
        report(share)
    if not coder.row_numbers:
        raise FileError(f"{path}: has no cases below the column names in row {top}.")

    columns: dict[str, Column] = {}
    for at, (heading, (texts, codes)) in enumerate(zip(map(cleaned, headings), coder.columns())):
        if heading.strip() or any(map(str.strip, texts)):
            stem = heading.strip() or f"Column {at + 1}"
            copies = itertools.chain([stem], (f"{stem} ({n})" for n in itertools.count(at + 1)))
            name = next(name for name in copies if name not in columns)
            columns[name] = Column(name, heading, tuple(map(cleaned, texts)), codes)
    skipped = f"Skipped {counted(header.at, 'row')} of text above the column names in row {top}."
    notices = (skipped,) if header.at else ()
    return CaseFile(path, tuple(columns.values()), np.concatenate(coder.row_numbers), notices)
