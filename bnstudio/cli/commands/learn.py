"""Learn a network's tables from cases: by counting or, if values are missing, by EM."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bnstudio.cli.case_options import add_case_arguments, read_cases
from bnstudio.cli.common import TerminalJob, notify, print_json
from bnstudio.errors import FileError
from bnstudio.formats.overwriting import require_source_kept
from bnstudio.formats.registry import NATIVE, format_named_by, read_file, write_file
from bnstudio.inference.notation import variable_named
from bnstudio.jobs import Job
from bnstudio.layout.arrangement import spread_for_cards
from bnstudio.learning.data.align import ImpossibleCases
from bnstudio.learning.parameters.learn import learn_tables
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.learning.parameters.result import Learnt
from bnstudio.model.network import Network
from bnstudio.model.project import Project

PRIOR_HELP = "for each cell; by default 1, in the rows that have cases"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("cases", metavar="CASES")
    parser.add_argument("-o", "--out", required=True, help="the network with its new tables")
    add_learning_arguments(parser, "learning")
    add_case_arguments(parser)


def add_learning_arguments(parser: argparse.ArgumentParser, title: str) -> None:
    group = parser.add_argument_group(title)
    prior = group.add_mutually_exclusive_group()
    prior.add_argument("--prior", type=float, metavar="COUNT", help=PRIOR_HELP)
    prior.add_argument(
        "--table-weight",
        type=float,
        metavar="CASES",
        help="take the present tables as the prior, each row worth so many cases",
    )
    group.add_argument(
        "--lock", action="append", default=[], metavar="NODE", help="keep this node's table"
    )
    group.add_argument(
        "--learn-deterministic", action="store_true", help="learn deterministic nodes and gates too"
    )
    for flag, default, meaning in (
        ("--seed", LearningOptions.seed, "of what is random"),
        ("--starts", LearningOptions.starts, "of EM, if a node is hidden"),
        ("--max-iterations", LearningOptions.most_iterations, "of EM, in each start"),
    ):
        help_text = f"{meaning}; {default} by default"
        group.add_argument(flag, type=int, default=default, metavar="N", help=help_text)
    group.add_argument(
        "--skip-impossible", action="store_true", help="leave out cases that kept tables rule out"
    )


def learning_options(network: Network, options: argparse.Namespace) -> LearningOptions:
    return LearningOptions(
        options.prior,
        options.table_weight,
        [variable_named(network, name) for name in options.lock],
        options.learn_deterministic,
        options.seed,
        options.starts,
        options.max_iterations,
        options.skip_impossible,
    )


def check_output(options: argparse.Namespace) -> None:
    """Refuses a bad destination before the long work, and before the cases can be lost."""
    out = Path(options.out)
    if not out.parent.is_dir():
        raise FileError(f"{out}: there is no folder {out.parent}.")
    if out.exists() and Path(options.cases).exists() and out.samefile(options.cases):
        raise FileError(f"{out}: this would replace the cases. Give another name after -o.")


@contextmanager
def learning_job(options: argparse.Namespace) -> Iterator[Job]:
    """The terminal's job, which also names the flag that gets past impossible cases."""
    try:
        with TerminalJob() as job:
            yield job
    except ImpossibleCases as error:
        advice = f"{options.cases}: {error} For that, use --skip-impossible."
        raise ImpossibleCases(advice, error.rows) from None


def read_for_output(options: argparse.Namespace) -> Project:
    """The project that is to be written again, with room for our cards if it changes format."""
    require_source_kept(Path(options.file), Path(options.out))
    (project, notices), source = read_file(options.file, options.encoding)
    notify(f"{options.file}: {notice}" for notice in notices)
    if source is not NATIVE and format_named_by(Path(options.out)) is NATIVE:
        return spread_for_cards(project)
    return project


def run(options: argparse.Namespace) -> int:
    check_output(options)
    if not format_named_by(Path(options.out)):
        raise FileError(f"{options.out}: end the name in a network's extension, such as .bnjson.")
    project = read_for_output(options)
    network = project.network
    choices, cases = learning_options(network, options), read_cases(options, network)
    with learning_job(options) as job:
        learnt = learn_tables(network, cases, choices, job, Path(options.cases).name)
    notify(learnt.notices)
    project = replace(project, network=learnt.network)
    notify(f"{options.out}: {notice}" for notice in write_file(project, options.out))
    if options.json:
        print_json(_content(learnt))
    else:
        print(learnt.text())
    return 0


def _content(learnt: Learnt) -> dict[str, object]:
    return {
        "log_likelihood": learnt.log_likelihood,
        "iterations": learnt.iterations,
        "penalised": learnt.penalised,
        "converged": learnt.converged,
        "history": [
            {"log_likelihood": step.log_likelihood, "penalised": step.penalised}
            for step in learnt.history
        ],
        "cases": learnt.total,
        "learnt": learnt.learnt,
        "hidden": learnt.hidden,
        "row_cases": {name: rows.tolist() for name, rows in learnt.row_cases.items()},
        "recorded": {name: rows.tolist() for name, rows in learnt.recorded.items()},
        "notices": learnt.notices,
    }
