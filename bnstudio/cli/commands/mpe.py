"""Print the most probable joint state of every variable, or of some with the rest summed out."""

import argparse

from bnstudio.analysis.mpe.mpe import most_probable
from bnstudio.cli.analysing import analysed
from bnstudio.cli.common import add_query_arguments, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)


def run(options: argparse.Namespace) -> int:
    found = analysed(most_probable, options)
    if options.json:
        keys = "assignment", "probability", "log_probability", "log_evidence", "notices"
        print_json({key: getattr(found, key) for key in keys})
    else:
        print(found)
    return 0
