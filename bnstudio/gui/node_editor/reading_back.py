"""Reads a workbook of tables into the open network, as one step of undo."""

from functools import partial

from bnstudio import edits
from bnstudio.errors import Error
from bnstudio.formats.workbook.read import WorkbookReading, read_workbook
from bnstudio.formats.workbook.worksheets import WORKBOOK_EXTENSIONS
from bnstudio.gui.context import Context
from bnstudio.gui.widgets.dialogs import Icon, tell
from bnstudio.text import quoted

_MOST_LISTED = 10


def read_back(context: Context) -> None:
    document, network = context.document, context.document.network
    filters = f"Workbooks (*{' *'.join(WORKBOOK_EXTENSIONS)})"
    if (path := context.files.choose("Read Tables from a Workbook", filters)) is None:
        return

    def receive(reading: WorkbookReading) -> None:
        if document.network is not network:
            fail(Error("The network was edited while the workbook was being read. Read it again."))
            return
        nodes = [reading.network.node(change.node) for change in reading.changes]
        document.apply("Read Tables", edits.with_nodes(document.project, *nodes))
        lists = [*map(str, reading.changes)], reading.notices
        text = "\n\n".join(filter(None, (reading.summary, *map(_listed, lists))))
        details = "\n".join([*lists[0], *lists[1]]) if max(map(len, lists)) > _MOST_LISTED else ""
        tell(context.window, text, Icon.Information, details)

    def fail(error: Error) -> None:
        tell(context.window, f"{error}\n\nNo table was changed.")

    work = partial(read_workbook, network, path)
    context.exports.start(f"Reading {quoted(path.name)}…", work, receive, fail)


def _listed(lines: list[str]) -> str:
    text, more = "\n".join(lines[:_MOST_LISTED]), len(lines) - _MOST_LISTED
    return f"{text}\n… and {more:,} more" if more > 0 else text
