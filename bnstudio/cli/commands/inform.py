"""Rank the unobserved variables by their mutual information with a target."""

import argparse

from bnstudio.analysis.information import information_about
from bnstudio.cli.common import TERMINAL, Output, notify
from bnstudio.cli.query_options import add_query_arguments, read_query

add_arguments = add_query_arguments


def run(options: argparse.Namespace) -> Output:
    found = information_about(*read_query(options), job=TERMINAL)
    notify(found.notices)
    if not options.json:
        return str(found)
    return {"mutual_information": dict(found), "entropy": found.entropy, "notices": found.notices}
