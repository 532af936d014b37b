"""Print each finding's effect on a target, the strength of each arrow, or what conflicts."""

import argparse

from bnstudio.analysis.arrow_strength import strengths_of
from bnstudio.analysis.finding_effects.effects import effects_on
from bnstudio.cli.common import (
    TerminalJob,
    add_query_arguments,
    notify,
    print_json,
    query_of,
    read_project,
)
from bnstudio.errors import InvalidQuery
from bnstudio.inference.conflict import conflict_in
from bnstudio.inference.query import Query
from bnstudio.model.network import Network
from bnstudio.text import text_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--arrows", action="store_true", help="print each arrow's strength")
    instead.add_argument(
        "--conflict", action="store_true", help="print a smallest set of findings that conflict"
    )


def run(options: argparse.Namespace) -> int:
    project = read_project(options)
    query, _ = query_of(project, options)
    if (options.arrows or options.conflict) == bool(query.targets):
        raise InvalidQuery("Give one of a target, --arrows and --conflict.")
    show = _arrows if options.arrows else _conflict if options.conflict else _effects
    show(project.network, query, options.json)
    return 0


def _effects(network: Network, query: Query, as_json: bool) -> None:
    with TerminalJob() as job:
        found = effects_on(network, query, None, job)
    notify(found.notices)
    if as_json:
        print_json(found._asdict() | {"effects": [effect._asdict() for effect in found.effects]})
    else:
        print(found)


def _arrows(network: Network, query: Query, as_json: bool) -> None:
    with TerminalJob() as job:
        found = strengths_of(network, query.conditions.interventions, job)
    notify(found.notices)
    strengths = found.items()
    heading = "parent", "child", "strength"
    if as_json:
        print_json({"arrows": [dict(zip(heading, (*arrow, size))) for arrow, size in strengths]})
    else:
        print(text_table([heading, *([*arrow, f"{size:.6g}"] for arrow, size in strengths)]))


def _conflict(network: Network, query: Query, as_json: bool) -> None:
    with TerminalJob() as job:
        found = conflict_in(network, query.conditions, job)
    if not as_json:
        print(found or "The evidence is possible.")
    elif found:
        proved = {"smallest": found.smallest, "irreducible": found.irreducible}
        print_json({"possible": False, "conflict": found.terms} | proved)
    else:
        print_json({"possible": True, "conflict": []})
