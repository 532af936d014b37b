"""Rank the unobserved variables by their mutual information with a target."""

import argparse

from bnstudio.analysis.information import information_about
from bnstudio.cli.common import Output
from bnstudio.cli.query_options import add_query_arguments, analysed

add_arguments = add_query_arguments


def run(options: argparse.Namespace) -> Output:
    found = analysed(information_about, options)
    if not options.json:
        return str(found)
    return {"mutual_information": dict(found), "entropy": found.entropy, "notices": found.notices}
