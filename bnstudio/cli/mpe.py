"""Print the most probable joint state of every variable, or of some with the rest summed out."""

import argparse

from bnstudio.analysis.explanation import most_probable
from bnstudio.cli.common import add_query_arguments, notify, print_json, query_of, read_project
from bnstudio.inference.conflict import narrowing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)


def run(options: argparse.Namespace) -> int:
    project = read_project(options)
    query, _ = query_of(project, options)
    with narrowing(project.network, query.conditions):
        found = most_probable(project.network, query)
    notify(found.notices)
    if options.json:
        keys = "assignment", "probability", "log_probability", "log_evidence", "notices"
        print_json({key: getattr(found, key) for key in keys})
    else:
        print(found)
    return 0
