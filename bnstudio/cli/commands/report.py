"""Write a printable report of a whole model."""

import argparse
from pathlib import Path

from bnstudio.cli.common import DOCUMENTS, TERMINAL, Output, notify, read_project
from bnstudio.drawing.publish import publish_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("-o", "--out", type=Path, required=True, help=DOCUMENTS)


def run(options: argparse.Namespace) -> Output:
    project = read_project(options)
    notices = publish_report(project, options.out, TERMINAL, Path(options.file).name)
    notify(notices)
    return {"written": str(options.out)}
