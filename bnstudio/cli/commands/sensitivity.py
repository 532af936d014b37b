"""Print how a probability depends on each parameter, or which single change would move it."""

import argparse

from bnstudio.analysis.sensitivity.compute import sensitivity_of
from bnstudio.analysis.sensitivity.result import MOST_PRINTED
from bnstudio.cli.common import TERMINAL, Output, given_fields, notify
from bnstudio.cli.query_options import add_query_arguments, read_query
from bnstudio.model.numbers import parse_probability


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)
    parser.add_argument(
        "--reach", metavar="P", help="list the single changes that give this probability"
    )
    parser.add_argument(
        "--top",
        type=_count,
        metavar="N",
        help=f"list only the first N; by default {MOST_PRINTED}, or all with --json",
    )


def run(options: argparse.Namespace) -> Output:
    wanted = None if options.reach is None else parse_probability(options.reach)
    found = sensitivity_of(*read_query(options), job=TERMINAL)
    notify(found.notices)
    listed = found.parameters if wanted is None else found.reach(wanted, distinct=not options.json)
    if options.json:
        rows = [given_fields(parameter) for parameter in listed[: options.top]]
        return {"probability": found.probability, "parameters": rows, "notices": found.notices}
    if wanted is not None and not listed:
        return f"{found.summary}\nNo change to a single parameter brings it to {wanted:g}."
    return f"{found.summary}\n{listed.text(options.top or MOST_PRINTED)}"


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, at least 1")
    return min(int(text), 10**12)
