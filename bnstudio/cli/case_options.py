"""The arguments of every command that reads a file of cases."""

import argparse
from collections.abc import Callable, Iterable

from bnstudio.cli.common import TerminalJob, notify
from bnstudio.errors import FileError
from bnstudio.formats.cases.columns import CaseFile
from bnstudio.formats.cases.matching import Matching, match
from bnstudio.formats.cases.reading import read_case_file
from bnstudio.model.cases import Cases
from bnstudio.model.network import Network
from bnstudio.text import quoted


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    """The command itself adds the file's name, as `cases`."""
    group = parser.add_argument_group("reading the cases")
    group.add_argument("--sheet", help="of a workbook")
    group.add_argument(
        "--counts", default=True, metavar="COLUMN", help="says how often each row counts"
    )
    group.add_argument(
        "--no-counts", dest="counts", action="store_false", help="count each row once"
    )


def add_case_arguments(parser: argparse.ArgumentParser) -> None:
    """For cases that are read against a network."""
    add_file_arguments(parser)
    group = parser.add_argument_group("matching the cases to the network")
    group.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="COLUMN=NODE",
        help="a column's node; with nothing after the = it is left out",
    )
    group.add_argument(
        "--value",
        action="append",
        default=[],
        metavar="COLUMN:VALUE=STATE",
        help="a value's state; with nothing after the = it is missing",
    )


def read_file_of_cases(options: argparse.Namespace, network: Network | None = None) -> CaseFile:
    with TerminalJob() as job:
        return read_case_file(
            options.cases, network, encoding=options.encoding, sheet=options.sheet, job=job
        )


def read_cases(options: argparse.Namespace, network: Network) -> Cases:
    return match_cases(options, network).cases()


def match_cases(options: argparse.Namespace, network: Network) -> Matching:
    file = read_file_of_cases(options, network)
    headings = {column.name for column in file.columns}
    pairs = (split_at("=", text, "COLUMN=NODE", headings.__contains__) for text in options.column)
    columns = {column: node or None for column, node in pairs}
    values: dict[str, dict[str, str | None]] = {}
    for text in options.value:
        name, rest = split_at(":", text, "COLUMN:VALUE=STATE", headings.__contains__)
        column = file.column(name)
        value, state = split_at("=", rest, "COLUMN:VALUE=STATE", column.texts.__contains__)
        values.setdefault(column.name, {})[value] = state or None
    matching = match(file, network, columns, values, options.counts)
    matching.check()
    notify_about(options, matching.notices)
    return matching


def notify_about(options: argparse.Namespace, notices: Iterable[str]) -> None:
    notify(f"{options.cases}: {notice}" for notice in notices)


def split_at(sign: str, text: str, form: str, known: Callable[[str], bool]) -> tuple[str, str]:
    """At the first sign that follows a known name, since names may hold the sign too."""
    parts = text.split(sign)
    splits = [
        (sign.join(parts[:n]).strip(), sign.join(parts[n:]).strip()) for n in range(1, len(parts))
    ]
    if not splits:
        raise FileError(f"{quoted(text)} is not of the form {form}.")
    return next((split for split in splits if known(split[0])), splits[0])
