"""The edits that make nodes of columns."""

from collections.abc import Sequence
from dataclasses import replace

from bnstudio import edits
from bnstudio.drawing.placement import positioned
from bnstudio.model.node import Node
from bnstudio.model.project import Project
from bnstudio.text import unused_name

Grown = tuple[Project, dict[str, str]]
"""With the name of each column's node."""


def with_new_nodes(project: Project, nodes: Sequence[Node]) -> Grown:
    """Laid out below the others, under free names."""
    taken, given = set(project.network), {}
    for node in nodes:
        given[node.name] = unused_name(node.name, taken)
        taken.add(given[node.name])
    named = (replace(node, name=given[node.name]) for node in nodes)
    return positioned(edits.with_nodes(project, *named)), given


def with_states_of(project: Project, variable: str, model: Node) -> Project:
    """Numbers for the old states say nothing of the new, so tables that use them are cleared."""
    network, node = project.network, project.network.node(variable)
    if (node.states, node.intervals) == (model.states, model.intervals):
        return project
    restated = replace(
        node,
        states=model.states,
        intervals=model.intervals,
        state_labels={},
        table=None,
        noisy=None,
    )
    below = (replace(network.node(c), table=None, noisy=None) for c in network.children(variable))
    return project.rebuilt(
        network.with_nodes(restated, *below), lambda given: given.without([variable])
    )
