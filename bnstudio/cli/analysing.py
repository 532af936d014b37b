"""What the commands that run an analysis share."""

import argparse

from bnstudio.analysis import Analysis, Result
from bnstudio.cli.common import TerminalJob, notify, query_of, read_project


def analysed(analysis: Analysis[Result], options: argparse.Namespace) -> Result:
    project = read_project(options)
    with TerminalJob() as job:
        found = analysis(project.network, query_of(project, options)[0], None, job)
    notify(found.notices)
    return found
