"""The arguments of every command that reads a file of cases."""

import argparse
from collections.abc import Container
from pathlib import Path

from bnstudio.cli.common import TERMINAL, add_repeated, notify
from bnstudio.errors import FileError
from bnstudio.formats.cases.columns import CaseFile
from bnstudio.formats.cases.matching import Matching, match
from bnstudio.formats.cases.reading import read_case_file
from bnstudio.model import Network
from bnstudio.text import quoted


def add_case_arguments(parser: argparse.ArgumentParser) -> None:
    """The command itself adds the file's name, as `cases`."""
    group = parser.add_argument_group("reading the cases")
    group.add_argument("--sheet", help="of a workbook")
    group.add_argument(
        "--counts", default=True, metavar="COLUMN", help="says how often each row counts"
    )
    group.add_argument(
        "--no-counts", dest="counts", action="store_false", help="count each row once"
    )
    group = parser.add_argument_group("matching the cases to the network")
    to_node = "a column's node; with nothing after the = it is left out"
    to_state = "a value's state; with nothing after the = it is missing"
    add_repeated(group, "--column", form="COLUMN=NODE", help=to_node)
    add_repeated(group, "--value", form="COLUMN:VALUE=STATE", help=to_state)


def read_file_of_cases(options: argparse.Namespace, network: Network | None = None) -> CaseFile:
    return read_case_file(
        options.cases, network, encoding=options.encoding, sheet=options.sheet, job=TERMINAL
    )


def match_cases(options: argparse.Namespace, network: Network) -> Matching:
    file = read_file_of_cases(options, network)
    headings = {column.name for column in file.columns}
    pairs = (split_at("=", text, "COLUMN=NODE", headings) for text in options.column)
    columns = {column: node or None for column, node in pairs}
    values: dict[str, dict[str, str | None]] = {}
    for text in options.value:
        name, rest = split_at(":", text, "COLUMN:VALUE=STATE", headings)
        column = file.column(name)
        value, state = split_at("=", rest, "COLUMN:VALUE=STATE", column.texts)
        values.setdefault(column.name, {})[value] = state or None
    matching = match(file, network, columns, values, options.counts)
    matching.check()
    notify(matching.notices, options.cases)
    return matching


def check_output(options: argparse.Namespace) -> None:
    """Refuses a bad destination before the long work, and before the cases can be lost."""
    out = Path(options.out)
    if not out.parent.is_dir():
        raise FileError(f"{out}: there is no folder {out.parent}.")
    if out.exists() and Path(options.cases).exists() and out.samefile(options.cases):
        raise FileError(f"{out}: this would replace the cases. Give another name after -o.")


def split_at(sign: str, text: str, form: str, known: Container[str]) -> tuple[str, str]:
    """At the first sign that follows a known name, since names may hold the sign too."""
    parts = text.split(sign)
    splits = [
        (sign.join(parts[:n]).strip(), sign.join(parts[n:]).strip()) for n in range(1, len(parts))
    ]
    if not splits:
        raise FileError(f"{quoted(text)} is not of the form {form}.")
    return next((split for split in splits if split[0] in known), splits[0])
