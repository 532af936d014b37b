"""Arguments and output that several commands share."""

import argparse
import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any, Self

from bnstudio.errors import InvalidQuery
from bnstudio.formats.registry import read_file
from bnstudio.inference.exact.orders import HEURISTICS
from bnstudio.inference.notation import (
    is_notation,
    parse_condition,
    parse_finding,
    parse_likelihood,
    parse_order,
    parse_query,
    variable_named,
    with_conditions,
)
from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.project import Project
from bnstudio.text import listing, names, quoted, suggestion


def add_query_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help='variables, or one query: "P(B | J=true)"'
    )
    add_evidence_arguments(parser)


def add_evidence_arguments(parser: argparse.ArgumentParser) -> None:
    def repeated(*flags: str, metavar: str, help: str) -> None:
        parser.add_argument(*flags, action="append", default=[], metavar=metavar, help=help)

    repeated("-e", "--evidence", metavar="VAR=STATE", help="a finding; VAR!=STATE rules one out")
    repeated("--likelihood", metavar="VAR=W1,W2,...", help="a weight for each state")
    repeated("--do", metavar="VAR=STATE", help="an intervention")
    saved = parser.add_mutually_exclusive_group()
    saved.add_argument(
        "--saved-evidence", action="store_true", help="also use the evidence saved in the file"
    )
    saved.add_argument("--scenario", metavar="NAME", help="also use a scenario saved in the file")


def add_order_arguments(parser: argparse.ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--order", metavar="A,B,...", help="every hidden variable, first to last")
    choice.add_argument("--heuristic", choices=HEURISTICS, metavar="H", help=", ".join(HEURISTICS))
    parser.add_argument(
        "--no-prune", action="store_true", help="keep the variables that the query does not need"
    )


def read_project(options: argparse.Namespace) -> Project:
    reading, _ = read_file(options.file, options.encoding)
    notify(f"{options.file}: {notice}" for notice in reading.notices)
    return reading.project


def query_of(project: Project, options: argparse.Namespace) -> tuple[Query, bool]:
    """The query, and whether it was in textbook notation."""
    network, words = project.network, options.targets
    notation = any(is_notation(network, word) for word in words)
    if notation and len(words) > 1:
        raise InvalidQuery('Give one query, in quotes: "P(B | J=true)".')
    if notation:
        query = parse_query(network, words[0])
    else:
        query = Query(tuple(dict.fromkeys(variable_named(network, word) for word in words)))
    return _with_options(project, query, options), notation


def conditions_of(project: Project, options: argparse.Namespace) -> Conditions:
    return _with_options(project, Query(), options).conditions


def scenario_named(project: Project, name: str) -> Conditions:
    if name not in (saved := project.scenarios):
        there = f"it has {names(saved, 10)}" if saved else "it has none"
        raise InvalidQuery(
            f"The file has no scenario {quoted(name)}; {there}.{suggestion(name, saved)}"
        )
    return saved[name]


def _with_options(project: Project, query: Query, options: argparse.Namespace) -> Query:
    network = project.network
    query = with_conditions(
        query,
        *(parse_condition(network, text) for text in options.evidence),
        *(parse_likelihood(network, text) for text in options.likelihood),
        *(Conditions(interventions=dict([parse_finding(network, text)])) for text in options.do),
    )
    if options.scenario is not None:
        saved = scenario_named(project, options.scenario)
        saved.check(network)
        return query.under(saved & query.conditions)
    if options.saved_evidence:
        return query.under(project.conditions & query.conditions)
    if project.conditions:
        ignored = listing(project.conditions.terms(network))
        notify([f"The evidence saved in the file is ignored: {ignored}. --saved-evidence uses it."])
    return query


def order_of(network: Network, options: argparse.Namespace) -> Sequence[str] | None:
    return None if options.order is None else parse_order(network, options.order)


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"bnstudio: notice: {notice}", file=sys.stderr)


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, allow_nan=False))


class TerminalJob(Job):
    """Shows on a terminal the share of the work that is done, or else the seconds so far.

    It is a context manager, which wipes its line on leaving.
    """

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._start = time.monotonic()
        self._share: float | None = None
        self._shown = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def check(self) -> None:
        if self._share is None and (seconds := int(time.monotonic() - self._start)):
            self._show(f"Working… {seconds} s")

    def report(self, share: float, partial: object = None) -> None:
        self._share = share
        self._show(f"Working… {share:.0%}")

    def _show(self, text: str) -> None:
        if self._on_terminal and text != self._shown:
            print(f"\r{' ' * len(self._shown)}\r{text}", end="", file=sys.stderr, flush=True)
            self._shown = text
