"""Edits to a project's nodes and arrows. Each returns a new project and keeps the numbers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from bnstudio.errors import InvalidNetwork
from bnstudio.model.conditions import Conditions, Weights, carried
from bnstudio.model.network import Network, table_shape
from bnstudio.model.node import Array, Node
from bnstudio.model.project import Note, Point, Project
from bnstudio.text import quoted, unused_name


def with_nodes(project: Project, *nodes: Node) -> Project:
    return replace(project, network=project.network.with_nodes(*nodes))


def add_node(project: Project, node: Node, position: Point) -> Project:
    _require_free(project.network, node.name)
    return move(with_nodes(project, node), {node.name: position})


def move(project: Project, positions: Mapping[str, Point]) -> Project:
    return replace(
        project,
        diagram=replace(project.diagram, positions={**project.diagram.positions, **positions}),
    )


def set_colour(project: Project, variables: Collection[str], colour: str | None) -> Project:
    colours = {name: was for name, was in project.diagram.colours.items() if name not in variables}
    colours |= dict.fromkeys(variables, colour) if colour else {}
    return replace(project, diagram=replace(project.diagram, colours=colours))


def set_note(project: Project, number: int, note: Note | None) -> Project:
    """Replace or remove a note or, with a number past the last, add one."""
    notes = list(project.diagram.notes)
    notes[number : number + 1] = [note] if note else []
    return replace(project, diagram=replace(project.diagram, notes=tuple(notes)))


def set_table(project: Project, variable: str, table: ArrayLike | None) -> Project:
    node = project.network.node(variable)
    numbers = None if table is None else np.asarray(table)
    return with_nodes(project, replace(node, table=numbers, noisy=None))


def observe(project: Project, variable: str, state: str | None) -> Project:
    """Enter a finding or, with no state, retract whatever is given of the variable."""
    return _giving(project, variable, Conditions({} if state is None else {variable: state}))


def weigh(project: Project, variable: str, weights: Weights | None) -> Project:
    """Enter a likelihood. Equal weights say nothing, and retract it."""
    given = Conditions(likelihoods={variable: weights} if weights else {})
    return _giving(project, variable, given if len(set(weights or ())) > 1 else Conditions())


def intervene(project: Project, variable: str, state: str | None) -> Project:
    given = Conditions(interventions={} if state is None else {variable: state})
    return _giving(project, variable, given)


def describe_network(project: Project, name: str, description: str, source: str = "") -> Project:
    return replace(project, network=Network(project.network.nodes, name, description, source))


def rename_node(project: Project, old: str, new: str) -> Project:
    if new != old:
        _require_free(project.network, new)
    return _renamed(project, {old: new})


def add_arrow(project: Project, parent: str, child: str) -> Project:
    """The child's rows repeat for each state of its new, last parent. A new cause has no effect."""
    network = project.network
    node = network.node(child)
    if noisy := node.noisy:
        idle = np.tile(noisy.no_effect, (len(network.states(parent)), 1))
        grown = replace(noisy, causes=(*noisy.causes, idle))
        return with_nodes(project, replace(node, parents=(*node.parents, parent), noisy=grown))
    bare = replace(node, parents=(*node.parents, parent), table=None)
    shape = table_shape(bare, {name: network.node(name) for name in bare.parents})
    table = None if node.table is None else np.broadcast_to(node.table[..., None, :], shape)
    return with_nodes(project, replace(node, parents=bare.parents, table=table))


def remove(
    project: Project, nodes: Collection[str] = (), arrows: Iterable[tuple[str, str]] = ()
) -> Project:
    """A node that loses a parent gets the average of the rows that differed only in it.

    A noisy node just loses that cause.
    """
    gone, cut = set(nodes), set(arrows)
    kept = [
        _without_parents(node, {p for p in node.parents if p in gone or (p, node.name) in cut})
        for node in project.network.nodes
        if node.name not in gone
    ]
    return _rebuilt(project, kept, {name: name for name in project.network if name not in gone})


def reorder_parents(project: Project, variable: str, parents: Sequence[str]) -> Project:
    node = project.network.node(variable)
    axes = [*map(node.parents.index, parents), len(node.parents)]
    table = None if node.table is None else node.table.transpose(axes)
    return with_nodes(project, _with_parents(node, parents, table))


def excerpt_nodes(project: Project, variables: Collection[str]) -> Project:
    """What copying takes: these nodes, and their other parents as bare nodes with no position."""
    network, chosen = project.network, set(variables)
    outside = {parent for name in chosen for parent in network.parents(name)} - chosen
    nodes = [
        node if node.name in chosen else Node(node.name, node.states)
        for node in network.nodes
        if node.name in chosen or node.name in outside
    ]
    diagram = _rebuilt(project, nodes, {name: name for name in chosen}).diagram
    return Project(Network(nodes), replace(diagram, notes=(), groups=()))


def paste_nodes(project: Project, copied: Project, offset: Point) -> tuple[Project, list[str]]:
    """Add the positioned nodes of an excerpt under free names, which are returned too.

    A copy keeps an outside parent where the project has a node of that name and those states.
    """
    network, positions = project.network, copied.diagram.positions
    strangers = [
        node.name
        for node in copied.network.nodes
        if node.name not in positions
        and not (node.name in network and network.states(node.name) == node.states)
    ]
    copied = remove(copied, strangers)
    taken = {*network, *copied.network}
    new_names = {}
    for name in copied.network:
        if name in positions:
            new_names[name] = unused_name(name, taken) if name in network else name
            taken.add(new_names[name])
    copied = _renamed(copied, new_names)
    grown = with_nodes(project, *map(copied.network.node, new_names.values()))
    shifted = {n: (x + offset[0], y + offset[1]) for n, (x, y) in copied.diagram.positions.items()}
    colours = {**project.diagram.colours, **copied.diagram.colours}
    compact = project.diagram.compact | copied.diagram.compact
    grown = replace(grown, diagram=replace(grown.diagram, colours=colours, compact=compact))
    return move(grown, shifted), list(new_names.values())


def _giving(project: Project, variable: str, given: Conditions) -> Project:
    return project.under(project.conditions.without([variable]) | given)


def _require_free(network: Network, name: str) -> None:
    if name in network:
        raise InvalidNetwork(f"There is already a node named {quoted(name)}.", name)


def _renamed(project: Project, new_names: Mapping[str, str]) -> Project:
    def new(name: str) -> str:
        return new_names.get(name, name)

    nodes = [
        node
        if new_names.keys().isdisjoint((node.name, *node.parents))
        else replace(node, name=new(node.name), parents=tuple(map(new, node.parents)))
        for node in project.network.nodes
    ]
    renamed = _rebuilt(project, nodes, {name: new(name) for name in project.network})
    return replace(renamed, exercises=tuple(e.with_names(new_names) for e in project.exercises))


def _rebuilt(project: Project, nodes: Iterable[Node], kept: Mapping[str, str]) -> Project:
    """`kept` gives the new name of each node whose place in the diagram and evidence is to stay."""
    diagram = project.diagram
    groups = (
        group._replace(nodes=tuple(kept[name] for name in group.nodes if name in kept))
        for group in diagram.groups
    )
    diagram = replace(
        diagram,
        positions=carried(diagram.positions, kept),
        colours=carried(diagram.colours, kept),
        groups=tuple(group for group in groups if group.nodes),
        compact=frozenset(kept[name] for name in diagram.compact if name in kept),
    )
    rebuilt = project.rebuilt(project.network.made_of(nodes), lambda given: given.carried(kept))
    return replace(rebuilt, diagram=diagram)


def _with_parents(node: Node, parents: Sequence[str], table: Array | None) -> Node:
    """Some of its present parents, in any order. A noisy node's causes follow them."""
    if noisy := node.noisy:
        causes = dict(zip(node.parents, noisy.causes))
        noisy = replace(noisy, causes=tuple(causes[parent] for parent in parents))
    return replace(node, parents=tuple(parents), table=table, noisy=noisy)


def _without_parents(node: Node, lost: Collection[str]) -> Node:
    if not lost:
        return node
    table = node.table
    if table is not None:
        axes = tuple(map(node.parents.index, lost))
        least = table.min(axis=axes)
        # Where the rows agree, a mean could still move their last digit.
        table = np.where(least == table.max(axis=axes), least, table.mean(axis=axes))
    return _with_parents(node, [p for p in node.parents if p not in lost], table)
