"""Rank the unobserved variables by their mutual information with a target."""

import argparse

from bnstudio.analysis.information import information_about
from bnstudio.cli.analysing import analysed
from bnstudio.cli.common import add_query_arguments, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)


def run(options: argparse.Namespace) -> int:
    found = analysed(information_about, options)
    if options.json:
        print_json(
            {"mutual_information": dict(found), "entropy": found.entropy, "notices": found.notices}
        )
    else:
        print(found)
    return 0
