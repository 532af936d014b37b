"""A network's diagram as a figure of a document."""

from bnstudio.explain.document import Box, Figure, Link
from bnstudio.explain.render.shapes import box_size
from bnstudio.graph.dag import Dag
from bnstudio.graph.layout import layered, spread
from bnstudio.model.project import Project


def network_figure(project: Project, variables: list[str]) -> Figure:
    network, given = project.network, project.diagram.positions
    lines = {
        n.name: (n.title,) if n.title_shows_name else (n.name, n.title)
        for n in map(network.node, variables)
    }
    sizes = {variable: box_size(lines[variable]) for variable in variables}
    places: dict[str, tuple[float, float]] = {}
    if len(variables) == len(network) and given.keys() == set(variables):
        # The boxes here are far smaller than the cards that the positions were made for.
        places, _ = spread({v: (given[v][0] * 0.5, given[v][1] * 0.55) for v in variables}, sizes)
    if len(places) < len(variables):
        places = layered(
            Dag({variable: network.parents(variable) for variable in variables}), sizes
        )
    number_of = {variable: at for at, variable in enumerate(variables)}
    arrows = [(parent, child) for child in variables for parent in network.parents(child)]
    return Figure(
        [Box(lines[variable], *places[variable]) for variable in variables],
        [Link(number_of[parent], number_of[child], arrow=True) for parent, child in arrows],
        [f"{parent} → {child}" for parent, child in arrows],
    )
