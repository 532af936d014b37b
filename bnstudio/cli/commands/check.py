"""List the table rows that do not sum to 1. The exit status is 1 if there are any."""

import argparse

from bnstudio.cli.common import notify, print_json, read_project
from bnstudio.errors import Error, FileError
from bnstudio.model.problems import not_filled_in, not_filled_in_notices, problems
from bnstudio.text import counted, quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def run(options: argparse.Namespace) -> int:
    try:
        network = read_project(options).network
    except FileError as error:
        if options.json:
            print_json({"problems": [{"message": str(error)}]})
        raise
    found, uniform = list(problems(network)), not_filled_in(network)
    notify(not_filled_in_notices(uniform))
    if options.json:
        listed = [p._asdict() | {"row": p.row + 1, "message": p.message} for p in found]
        print_json({"problems": listed, "not_filled_in": uniform})
    elif found:
        print("\n".join(problem.message for problem in found))
    else:
        size = f"{counted(len(network), 'node')} and {counted(len(network.dag.arrows), 'arrow')}"
        print(f"{options.file}: {size}, with no problems.")
    if found:
        first = quoted(found[0].node)
        raise Error(f"{options.file}: {counted(len(found), 'problem')}, the first in {first}.")
    return 0
