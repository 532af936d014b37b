"""Reads a workbook of tables into the open network, as one step of undo."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from bnstudio import edits
from bnstudio.errors import Error
from bnstudio.formats.workbook.read import WorkbookReading, read_workbook
from bnstudio.formats.workbook.worksheets import WORKBOOK_EXTENSIONS
from bnstudio.gui.context import Context
from bnstudio.gui.widgets.dialogs import message_box, tell
from bnstudio.jobs import Job
from bnstudio.text import quoted

_MOST_LISTED = 10


def read_back(context: Context) -> None:
    document, network = context.document, context.document.network
    name, _ = QFileDialog.getOpenFileName(
        context.window,
        "Read Tables from a Workbook",
        str(context.files.suggested_path().parent),
        f"Workbooks (*{' *'.join(WORKBOOK_EXTENSIONS)})",
    )
    if not name:
        return

    def work(job: Job) -> WorkbookReading:
        return read_workbook(network, Path(name), job)

    def receive(reading: WorkbookReading) -> None:
        if document.network is not network:
            fail(Error("The network was edited while the workbook was being read. Read it again."))
            return
        context.banners.hide("export")
        nodes = [reading.network.node(change.node) for change in reading.changes]
        document.apply("Read Tables", edits.with_nodes(document.project, *nodes))
        lists = [*map(str, reading.changes)], reading.notices
        text = "\n\n".join(filter(None, (reading.summary, *map(_listed, lists))))
        box = message_box(context.window, text, QMessageBox.Icon.Information)
        if max(map(len, lists)) > _MOST_LISTED:
            box.setDetailedText("\n".join([*lists[0], *lists[1]]))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def fail(error: Error) -> None:
        context.banners.hide("export")
        tell(context.window, f"{error}\n\nNo table was changed.")

    context.exports.start(f"Reading {quoted(Path(name).name)}…", work, receive, fail)


def _listed(lines: list[str]) -> str:
    more = len(lines) - _MOST_LISTED
    return "\n".join(lines[:_MOST_LISTED] + [f"… and {more:,} more"] * (more > 0))
