"""Edits that keep a state's name and its numbers in agreement."""

from collections.abc import Mapping
from dataclasses import replace

from bnstudio.edits.states import restate
from bnstudio.edits.structure import with_nodes
from bnstudio.model import Project
from bnstudio.model.intervals import interval_name, named_intervals
from bnstudio.model.node import Interval


def with_intervals(
    project: Project,
    variable: str,
    intervals: Mapping[str, Interval],
    moments: Mapping[str, tuple[float, float]] | None = None,
) -> Project:
    """The project in which states stand for these numbers. Names and labels that state them follow.

    Without `moments`, a state keeps its mean and deviation only if its interval stays.
    """
    node = project.network.node(variable)
    was = node.intervals
    if moments is None:
        moments = {s: m for s, m in node.state_moments.items() if intervals.get(s) == was[s]}

    def following(text: str, state: str) -> str:
        old, new = was.get(state), intervals.get(state)
        stated = _stated(text, old)
        if stated is None or new is None or new in (old, stated):
            return text
        # "18 to 25" is still a true name for a state that stands for 21.
        return text if stated[0] <= new[0] == new[1] <= stated[1] else interval_name(new)

    labelled = node.worded(state_labels={s: following(t, s) for s, t in node.state_labels.items()})
    project = with_nodes(project, replace(labelled, intervals=intervals, state_moments=moments))
    states = [following(state, state) for state in node.states]
    return restate(project, variable, states, range(len(states)))


def rename_state(project: Project, variable: str, old: str, new: str) -> Project:
    """The project with a state renamed. Its numbers follow a name that states others."""
    states = list(project.network.states(variable))
    states[project.network.state_number(variable, old)] = new
    project = restate(project, variable, states, range(len(states)))
    intervals = project.network.node(variable).intervals
    named = interval_in(new)
    if new in intervals and named and (named[0] < named[1] or _stated(old, intervals[new])):
        return with_intervals(project, variable, {**intervals, new: named})
    return project


def interval_in(text: str) -> Interval | None:
    """The number or interval that a text spells, if it spells one."""
    return named_intervals([text]).get(text)


def _stated(text: str, interval: Interval | None) -> Interval | None:
    """The numbers that a name states. A bare number is a mere code, unless it is the state's."""
    named = interval_in(text)
    return named if named and (named[0] < named[1] or named == interval) else None
