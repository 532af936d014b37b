"""Write a printable report of a whole model."""

import argparse
from pathlib import Path

from bnstudio.cli.common import Output, TerminalJob, notify, read_project
from bnstudio.drawing.publish import publish_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "-o", "--out", type=Path, required=True, help=".pdf, .html, .md, .tex or .txt"
    )


def run(options: argparse.Namespace) -> Output:
    project = read_project(options)
    with TerminalJob() as job:
        notices = publish_report(project, options.out, job, Path(options.file).name)
    notify(notices)
    return {"written": str(options.out)}
