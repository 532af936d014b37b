"""The sheets of a workbook, as rows of cells."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bnstudio.errors import FileError
from bnstudio.formats.disk import LARGEST_FILE, read_bytes, write_atomically
from bnstudio.phrases import byte_size, quoted, short_number

Cell = str | float | None

WORKBOOK_EXTENSIONS = (".xlsx", ".xlsm", ".xls", ".ods")
MOST_ROWS, MOST_COLUMNS, _LONGEST_TEXT, _LONGEST_NAME = 2**20, 2**14, 2**15 - 1, 31
_LARGEST_UNPACKED = 4 * LARGEST_FILE


class Sheet(NamedTuple):
    name: str
    height: int
    rows: Iterator[list[str]]
    """From the sheet's row 1, blank ones too. A number is its shortest exact text."""


def read_sheets(path: Path) -> Iterator[Sheet]:
    """The sheets that are not hidden, each loaded when its turn comes."""
    import python_calamine as calamine

    data = io.BytesIO(read_bytes(path))
    try:
        if zipfile.is_zipfile(data):
            _check_size(path, zipfile.ZipFile(data))
        data.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(data)
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (
                calamine.SheetTypeEnum.WorkSheet,
                calamine.SheetVisibleEnum.Visible,
            ):
                sheet = book.get_sheet_by_name(about.name)
                rows = sheet.iter_rows(preserve_errors=True) if sheet.end else iter(())
                height = sheet.end[0] + 1 if sheet.end else 0
                yield Sheet(about.name, height, (list(map(_text, row)) for row in rows))
    except calamine.PasswordError:
        raise FileError(f"{path}: is protected by a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise FileError(f"{path}: is not a workbook, or is damaged ({error}).") from None


def write_sheets(path: Path, sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> None:
    write_atomically(path, workbook_bytes(sheets))


def workbook_bytes(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    """An xlsx file. Text stays text, whatever it looks like. Sheets get names that Excel allows."""
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True, "use_zip64": True}) as book:
        for name, rows in zip(sheet_names(sheets), sheets.values()):
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                if down >= MOST_ROWS or len(row) > MOST_COLUMNS:
                    raise FileError(
                        f"The sheet {quoted(name)} is too large for a workbook, which holds "
                        f"{MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns. Write CSV instead."
                    )
                for across, cell in enumerate(row):
                    if not isinstance(cell, str):
                        if cell is not None:
                            sheet.write_number(down, across, cell)
                    elif len(cell) > _LONGEST_TEXT:
                        raise FileError(f"{quoted(cell)} is too long for a workbook's cell.")
                    elif cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter would copy such a text into the file as markup.
                        sheet.write_rich_string(down, across, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(down, across, cell)
    return data.getvalue()


def sheet_names(wanted: Iterable[str]) -> list[str]:
    """
    >>> sheet_names(["a/b", "A:B", "'"])
    ['a_b', 'A_B (2)', 'Sheet']
    """
    taken: dict[str, str] = {}
    for text in wanted:
        stem = re.sub(r"[\[\]:*?/\\\x00-\x1f]", "_", text)[:_LONGEST_NAME].strip("'") or "Sheet"
        name, copy = stem, 1
        # Excel keeps the name History for itself.
        while name.lower() in taken or name.lower() == "history":
            copy += 1
            name = f"{stem[: _LONGEST_NAME - len(str(copy)) - 3]} ({copy})"
        taken[name.lower()] = name
    return list(taken.values())


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
        raise FileError(f"{path}: unpacks past the limit of {byte_size(_LARGEST_UNPACKED)}.")


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return short_number(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    # An error, such as #DIV/0!, has its text as its value.
    return str(getattr(cell, "value", cell))
