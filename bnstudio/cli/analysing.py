"""What the commands that run an analysis share."""

import argparse

from bnstudio.analysis.running import Analysis, Result, outcome_of
from bnstudio.cli.common import notify, query_of, read_project, ticking


def analysed(analysis: Analysis[Result], options: argparse.Namespace) -> Result:
    project = read_project(options)
    with ticking() as tick:
        found = outcome_of(analysis, project.network, query_of(project, options)[0], None, tick)
    notify(found.notices)
    return found
