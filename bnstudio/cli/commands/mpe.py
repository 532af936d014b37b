"""Print the most probable joint state of every variable, or of some with the rest summed out."""

import argparse

from bnstudio.analysis.mpe.mpe import most_probable
from bnstudio.cli.common import Output
from bnstudio.cli.query_options import add_query_arguments, analysed

add_arguments = add_query_arguments


def run(options: argparse.Namespace) -> Output:
    found = analysed(most_probable, options)
    keys = "assignment", "probability", "log_probability", "log_evidence", "notices"
    return {key: getattr(found, key) for key in keys} if options.json else str(found)
