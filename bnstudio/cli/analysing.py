"""What the commands that run an analysis share."""

import argparse
from collections.abc import Callable
from typing import Protocol, TypeVar

from bnstudio.cli.common import TerminalJob, notify, query_of, read_project
from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.network import Network


class _Noticed(Protocol):
    @property
    def notices(self) -> tuple[str, ...]: ...


Result = TypeVar("Result", bound=_Noticed)


def analysed(
    analysis: Callable[[Network, Query, None, Job], Result], options: argparse.Namespace
) -> Result:
    """The analysis's result for the command's file and query. Its notices are printed."""
    project = read_project(options)
    with TerminalJob() as job:
        found = analysis(project.network, query_of(project, options)[0], None, job)
    notify(found.notices)
    return found
