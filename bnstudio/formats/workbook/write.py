"""A workbook with a sheet for each node's table, to be filled in elsewhere."""

import io
from pathlib import Path
from typing import Any

from bnstudio.errors import FileError
from bnstudio.formats.disk import write_atomically
from bnstudio.formats.workbook.form import (
    CONTENTS_TITLE,
    DESCRIPTION,
    LONGEST_TEXT,
    NODE,
    SOURCE,
    Form,
)
from bnstudio.formats.workbook.worksheets import MOST_COLUMNS, sheet_names, write_number, write_text
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.kinds import kind_name
from bnstudio.model.network import Network
from bnstudio.model.tables import ROW_TOLERANCE
from bnstudio.text import names, on_one_line

_MOST_ROWS = 10**6
_HEADING_ROW = 6
_LONGEST_LIST = 255
"""In characters, of the choices that a cell can offer."""
_ADVICE = {
    "table": "Each row sums to 1. Type 0.25 or 25%. One blank cell in a row takes the remainder.",
    "noisy": "Each row has the chances that this cause alone gives. The leak is all other causes.",
    "deterministic": "Each row has one outcome: the name of a state.",
}
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 14},
    "advice": {"font_color": "#5d6878"},
    "key": {"bold": True, "bg_color": "#e9eef5", "bottom": 1},
    "column": {"bold": True, "bg_color": "#e9eef5", "bottom": 1, "align": "right"},
    # As text, or a state such as 1-2 would turn into a date when it is typed again.
    "label": {"bg_color": "#f3f4f6", "num_format": "@"},
    "outcome": {"num_format": "@", "align": "right"},
    "wrong": {"font_color": "#c2410c", "bg_color": "#fde5d9"},
}


def write_workbook(network: Network, path: Path, job: Job = UNWATCHED) -> list[str]:
    """Returns notices."""
    import xlsxwriter

    if path.suffix.lower() != ".xlsx":
        raise FileError(f"{path}: the name of a workbook of tables must end with .xlsx.")
    every = [Form(network, variable) for variable in network]
    forms = [form for form in every if _fits(form)]
    first, *titles = sheet_names(["Contents", *(form.node.name for form in forms)])
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "use_zip64": True}) as book:
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        _write_contents(book.add_worksheet(first), styles, network, dict(zip(titles, forms)))
        for title, form in zip(titles, forms):
            _write_form(book.add_worksheet(title), styles, form, job)
    job.check()
    write_atomically(path, data.getvalue())
    large = [form.node.name for form in every if not _fits(form)]
    return [f"Left out, as too large for a sheet: {names(large)}."] if large else []


def _fits(form: Form) -> bool:
    return form.length <= _MOST_ROWS and len(form.keys) + len(form.columns) < MOST_COLUMNS


def _write_contents(
    sheet: Any, styles: dict[str, Any], network: Network, forms: dict[str, Form]
) -> None:
    sheet.set_column(0, 1, 34)
    sheet.set_column(2, 4, 14)
    sheet.fit_to_pages(1, 0)
    write_text(sheet, 0, 0, CONTENTS_TITLE, styles["title"])
    write_text(sheet, 1, 0, network.name[:LONGEST_TEXT])
    advice = (
        "Each node has a sheet. You may sort its rows, move its columns, and add notes beside them."
    )
    write_text(sheet, 2, 0, advice, styles["advice"])
    sheet.write_row(4, 0, ["Node", "Label", "Kind", "Rows", "Filled in"], styles["key"])
    for down, (title, form) in enumerate(forms.items(), 5):
        node, place = form.node, title.replace("'", "''")
        sheet.write_url(down, 0, f"internal:'{place}'!A1", string="Sheet")
        write_text(sheet, down, 0, node.name, sheet.default_url_format)
        write_text(sheet, down, 1, node.label[:LONGEST_TEXT])
        sheet.write_row(
            down, 2, [kind_name(node), f"{form.length:,}", "yes" if node.filled_in else "no"]
        )


def _write_form(sheet: Any, styles: dict[str, Any], form: Form, job: Job) -> None:
    from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

    node, left = form.node, len(form.keys)
    right, top = left + len(form.columns), _HEADING_ROW + 1
    about = ". ".join(filter(None, (node.label, on_one_line(node.description))))
    write_text(sheet, 0, 0, f"{NODE} {node.name}", styles["title"])
    write_text(sheet, 1, 0, about[:LONGEST_TEXT])
    write_text(sheet, 2, 0, f"{DESCRIPTION} {node.table_description[:LONGEST_TEXT]}")
    write_text(sheet, 3, 0, f"{SOURCE} {node.table_source[:LONGEST_TEXT]}")
    write_text(sheet, 4, 0, _ADVICE[form.kind], styles["advice"])

    checked = bool(form.columns) and not node.deterministic
    check = f"Left for {node.states[node.noisy.ranking[-1]]}" if node.noisy else "Sum"
    widths = [
        max(map(len, (key, *(node.parents if node.noisy else form.network.states(key)))))
        for key in form.keys
    ]
    for across, title in enumerate([*form.keys, *form.columns, *[check] * checked]):
        write_text(sheet, _HEADING_ROW, across, title, styles["key" if across < left else "column"])
        wanted = widths[across] if across < left else len(title)
        sheet.set_column(across, across, min(max(wanted + 3, 12), 40))
    sheet.freeze_panes(top, 0)
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(_HEADING_ROW)
    sheet.hide_gridlines(0)

    for down, (labels, row) in enumerate(zip(form.labels, form.rows), top):
        job.check()
        for across, label in enumerate(labels):
            write_text(sheet, down, across, label, styles["label"])
        numbers = row[form.states].tolist() if node.filled_in else []
        if node.deterministic:
            write_text(sheet, down, left, node.states[row.argmax()], styles["outcome"])
        elif checked:
            for across, number in enumerate(numbers, left):
                write_number(sheet, down, across, number)
            total = f"SUM({xl_range(down, left, down, right - 1)})"
            formula, value = (
                (f"1-{total}", 1 - sum(numbers)) if node.noisy else (total, sum(numbers))
            )
            sheet.write_formula(down, right, formula, styles["advice"], value)

    bottom = top + form.length - 1
    if checked:
        cell = xl_rowcol_to_cell(top, right)
        fault = f"-{cell}" if node.noisy else f"ABS({cell}-1)"
        rule = {
            "type": "formula",
            "criteria": f"={fault}>{ROW_TOLERANCE:f}",
            "format": styles["wrong"],
        }
        sheet.conditional_format(top, right, bottom, right, rule)
    elif (
        node.deterministic
        and len(",".join(node.states)) <= _LONGEST_LIST
        and all(state.replace(" ", "").replace("_", "").isalnum() for state in node.states)
    ):
        sheet.data_validation(
            top, left, bottom, left, {"validate": "list", "source": list(node.states)}
        )
