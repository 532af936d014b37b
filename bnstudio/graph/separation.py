"""d-separation: which variables the evidence cuts off from each other, and along which paths."""

import itertools
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import Literal, NamedTuple

from bnstudio.graph.dag import Dag
from bnstudio.jobs import UNWATCHED, Job

_Visit = tuple[str, bool]
"""A node, and whether the walk came into it along an arrow."""


class Junction(NamedTuple):
    """A node inside a path."""

    node: str
    kind: Literal["chain", "fork", "collider"]
    blocks: bool
    observed: str | None
    """The node itself if it is observed; or, for a collider, its nearest observed descendant."""


class Path(NamedTuple):
    nodes: tuple[str, ...]
    junctions: tuple[Junction, ...]

    @property
    def open(self) -> bool:
        return not any(junction.blocks for junction in self.junctions)


def connected_to(dag: Dag, source: str, observed: Collection[str]) -> set[str]:
    """The nodes that some open path joins to `source`, observed ones too."""
    return {node for node, _ in _walk(dag, source, set(observed) - {source})} - {source}


def markov_blanket(dag: Dag, node: str) -> set[str]:
    spouses = (parent for child in dag.children[node] for parent in dag.parents[child])
    return {*dag.parents[node], *dag.children[node], *spouses} - {node}


def paths_between(
    dag: Dag,
    source: str,
    target: str,
    observed: Collection[str],
    most: int,
    job: Job = UNWATCHED,
) -> tuple[list[Path], bool]:
    """The shortest paths, with an open one among them if there is one; and whether that is all."""
    import networkx

    found: list[tuple[str, ...]] = []
    with suppress(networkx.NetworkXNoPath):
        for route in networkx.shortest_simple_paths(dag.digraph.to_undirected(), source, target):
            job.check()
            found.append(tuple(route))
            if len(found) > most:
                break
    given = set(observed) - {source, target}
    witnesses = _observed_descendants(dag, given)
    paths = [_judged(dag, nodes, given, witnesses) for nodes in found[:most]]
    if not any(path.open for path in paths) and (nodes := _open_path(dag, source, target, given)):
        paths[-1] = _judged(dag, nodes, given, witnesses)
    return paths, len(found) <= most


def _walk(dag: Dag, source: str, observed: set[str]) -> dict[_Visit, _Visit | None]:
    """Breadth first along open paths. Gives each visit the one before it."""
    opening = dag.with_ancestors(observed)
    before: dict[_Visit, _Visit | None] = {(source, False): None}
    pending = deque(before)
    while pending:
        visit = node, downward = pending.popleft()
        onward = [] if node in observed else [(child, True) for child in dag.children[node]]
        if node in opening if downward else node not in observed:
            onward += [(parent, False) for parent in dag.parents[node]]
        for step in onward:
            if step not in before and step[0] != source:
                before[step] = visit
                pending.append(step)
    return before


def _open_path(dag: Dag, source: str, target: str, observed: set[str]) -> tuple[str, ...]:
    before = _walk(dag, source, observed)
    visit, nodes = next((visit for visit in before if visit[0] == target), None), []
    while visit:
        nodes.append(visit[0])
        visit = before[visit]
    return tuple(reversed(nodes))


def _observed_descendants(dag: Dag, observed: set[str]) -> dict[str, str]:
    nearest = {node: node for node in dag.parents if node in observed}
    pending = deque(nearest)
    while pending:
        node = pending.popleft()
        for parent in dag.parents[node]:
            if parent not in nearest:
                nearest[parent] = nearest[node]
                pending.append(parent)
    return nearest


def _judged(
    dag: Dag, nodes: tuple[str, ...], observed: set[str], witnesses: dict[str, str]
) -> Path:
    junctions = []
    for (before, node), (_, after) in itertools.pairwise(itertools.pairwise(nodes)):
        inward = (before in dag.parents[node]) + (after in dag.parents[node])
        if inward == 2:
            junctions.append(Junction(node, "collider", node not in witnesses, witnesses.get(node)))
        else:
            seen = node if node in observed else None
            junctions.append(Junction(node, "chain" if inward else "fork", node in observed, seen))
    return Path(nodes, tuple(junctions))
