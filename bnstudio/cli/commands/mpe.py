"""Print the most probable joint state of every variable, or of some with the rest summed out."""

import argparse

from bnstudio.analysis.mpe.mpe import most_probable
from bnstudio.cli.common import TERMINAL, Output, notify
from bnstudio.cli.query_options import add_query_arguments, read_query

add_arguments = add_query_arguments


def run(options: argparse.Namespace) -> Output:
    found = most_probable(*read_query(options), job=TERMINAL)
    notify(found.notices)
    keys = "assignment", "probability", "log_probability", "log_evidence", "notices"
    return {key: getattr(found, key) for key in keys} if options.json else str(found)
