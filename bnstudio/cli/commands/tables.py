"""Write a network's tables as a workbook, or read a filled-in one back."""

import argparse
from dataclasses import replace
from pathlib import Path

from bnstudio.cli.common import TERMINAL, Output, notify, read_project
from bnstudio.drawing.export import export
from bnstudio.errors import Error
from bnstudio.formats.overwriting import require_source_kept
from bnstudio.formats.workbook.read import read_workbook
from bnstudio.formats.workbook.write import write_workbook
from bnstudio.text import on_one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--read", type=Path, metavar="BOOK", help="take the tables from this workbook"
    )
    meaning = (
        "the workbook (.xlsx) or, with --read, the new network; without it, --read only says what "
        "would change"
    )
    parser.add_argument("-o", "--out", type=Path, help=meaning)


def run(options: argparse.Namespace) -> Output:
    if not (options.out or options.read):
        raise Error("Name the workbook to write with -o BOOK.xlsx, or one to read with --read.")
    project, written = read_project(options), options.out and str(options.out)
    if not options.read:
        left_out = write_workbook(project.network, options.out, TERMINAL)
        notify(left_out)
        return {"written": written}
    reading = read_workbook(project.network, options.read, TERMINAL)
    notify(reading.notices, options.read)
    if options.out:
        require_source_kept(Path(options.file), options.out)
        notify(export(replace(project, network=reading.network), options.out), options.out)
    if options.json:
        return {"written": written, "changes": [each._asdict() for each in reading.changes]}
    return "\n  ".join([reading.summary, *(on_one_line(str(each)) for each in reading.changes)])
