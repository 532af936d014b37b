"""List the rows that are unfinished, which gives the exit status 1, or not filled in."""

import argparse
import json

import numpy as np

from bnstudio.analysis.scenarios import broken_notice
from bnstudio.cli.common import notify, read_project
from bnstudio.errors import Error, FileError
from bnstudio.model import Network
from bnstudio.model.problems import not_filled_in, problems, unfilled_notices
from bnstudio.text import counted, quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def run(options: argparse.Namespace) -> None:
    """Prints for itself, since it lists the problems before it raises for them."""
    try:
        project = read_project(options)
    except FileError as error:
        if options.json:
            print(json.dumps({"problems": [{"message": str(error)}]}))
        raise
    network = project.network
    found, gaps = list(problems(network)), _rows_not_filled_in(network)
    notify(unfilled_notices(network.nodes))
    notify(broken_notice(name, saved) for name, saved in project.scenarios.items() if saved.broken)
    if options.json:
        listed = [problem._asdict() | {"row": problem.row + 1} for problem in found]
        unfilled = {"not_filled_in": not_filled_in(network), "rows_not_filled_in": gaps}
        print(json.dumps({"problems": listed} | unfilled, allow_nan=False))
    else:
        for problem in found:
            print(problem.message)
        for name, rows in gaps.items():
            sheet = network.sheet(name)
            for row in rows:
                print(f"Row {row} ({sheet.row_name(row - 1)}) of {quoted(name)} is not filled in.")
        if not found:
            arrows = counted(len(network.dag.arrows), "arrow")
            print(
                f"{options.file}: {counted(len(network), 'node')} and {arrows}, with no problems."
            )
    if found:
        first = quoted(found[0].node)
        raise Error(f"{options.file}: {counted(len(found), 'problem')}, the first in {first}.")


def _rows_not_filled_in(network: Network) -> dict[str, list[int]]:
    """The numbers, from 1, of the empty rows in each node that is partly filled in."""
    partly = (name for name in not_filled_in(network) if not network.node(name).definition.blank)
    return {name: (np.flatnonzero(~network.sheet(name).filled) + 1).tolist() for name in partly}
