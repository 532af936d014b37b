"""Polytrees: networks with no loop, even when the arrows' directions are ignored."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from bnstudio.errors import InvalidQuery
from bnstudio.graph.dag import Dag
from bnstudio.text import names

if TYPE_CHECKING:
    import networkx


def loop(dag: Dag, among: Collection[str]) -> list[str] | None:
    """The nodes of some loop among these, which must include their ancestors."""
    import networkx

    skeleton = _skeleton(dag, among)
    if skeleton.number_of_edges() == len(among) - networkx.number_connected_components(skeleton):
        return None
    return [edge[0] for edge in networkx.find_cycle(skeleton)]


def require_polytree(dag: Dag, among: Collection[str], user: str) -> None:
    if found := loop(dag, among):
        raise InvalidQuery(f"{user} needs a polytree, but there is a loop through {names(found)}.")


def leaves_inward(dag: Dag, among: Sequence[str], targets: Collection[str]) -> list[str]:
    """The nodes, farthest from the targets first. A tree without a target ends at its last node."""
    import networkx

    skeleton = _skeleton(dag, among)
    place = {node: number for number, node in enumerate(among)}
    centres = [*targets] + [
        max(tree, key=place.__getitem__)
        for tree in networkx.connected_components(skeleton)
        if tree.isdisjoint(targets)
    ]
    rings = list(networkx.bfs_layers(skeleton, centres))
    return [node for ring in reversed(rings) for node in sorted(ring, key=place.__getitem__)]


def _skeleton(dag: Dag, among: Collection[str]) -> "networkx.Graph[str]":
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(among)
    graph.add_edges_from((parent, child) for child in among for parent in dag.parents[child])
    return graph
