"""Rank the unobserved variables by their mutual information with a target."""

import argparse

from bnstudio.analysis.information import information_about
from bnstudio.cli.common import add_query_arguments, notify, print_json, query_of, read_project
from bnstudio.inference.conflict import narrowing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)


def run(options: argparse.Namespace) -> int:
    project = read_project(options)
    query, _ = query_of(project, options)
    with narrowing(project.network, query.conditions):
        found = information_about(project.network, query)
    notify(found.notices)
    if options.json:
        print_json(
            {"mutual_information": dict(found), "entropy": found.entropy, "notices": found.notices}
        )
    else:
        print(found)
    return 0
