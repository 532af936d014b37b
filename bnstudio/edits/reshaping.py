"""Edits that change the arrows but keep the joint distribution: reversal and absorption."""

from collections import ChainMap
from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bnstudio.edits import structure as edits
from bnstudio.errors import InvalidNetwork
from bnstudio.graph.dag import Dag, trace
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network, table_shape
from bnstudio.model.node import Node
from bnstudio.model.problems import require_finished_rows
from bnstudio.model.project import Project
from bnstudio.model.tables import Array
from bnstudio.text import counted, names, quoted


class Reshaped(NamedTuple):
    project: Project
    notices: tuple[str, ...]
    """What else had to change."""


def reverse_arrow(project: Project, parent: str, child: str) -> Reshaped:
    """By Bayes' rule. Each of the two nodes gains the other's parents."""
    network = project.network
    if network.node(parent).name not in network.parents(child):
        other_way = " It runs the other way." * (child in network.parents(parent))
        raise InvalidNetwork(
            f"There is no arrow from {quoted(parent)} to {quoted(child)}.{other_way}", child
        )
    others = tuple(name for name in network.parents(child) if name != parent)
    if parent in network.dag.with_ancestors(others):
        path = Dag({**network.dag.parents, child: others}).path(parent, child) or []
        raise InvalidNetwork(
            f"Reversing that arrow would close a cycle: {trace([*path, parent])}.", child
        )
    nodes = _working_copy(network, [parent, child])
    _reverse(nodes, parent, child)
    reshaped = edits.with_nodes(project, nodes[parent], nodes[child])
    return Reshaped(reshaped, _notices(project, reshaped, [parent, child], reversed_arrow=True))


def absorb(project: Project, variables: Iterable[str], job: Job = UNWATCHED) -> Reshaped:
    """Sum these nodes out. Their children gain the arrows that the rest of the joint needs."""
    reshaped, touched = project, []
    for name in dict.fromkeys(variables):
        network = reshaped.network
        below = set(network.children(name))
        # In this order no other path leads to the child whose arrow is turned next.
        children = [child for child in network.dag.topological_order if child in below]
        if children:
            nodes = _working_copy(network, [name, *children])
            bare = {n: replace(nodes[n], table=None) for n in (name, *children)}
            # The structure alone goes first, to refuse a table too large before any is computed.
            for working in (ChainMap(bare, nodes), nodes):
                for child in children:
                    job.check()
                    _reverse(working, name, child, parent_is_needed=child != children[-1])
            reshaped = edits.with_nodes(reshaped, *(nodes[child] for child in children))
        reshaped = edits.remove(reshaped, [name])
        touched += [name, *children]
    return Reshaped(reshaped, _notices(project, reshaped, touched, reversed_arrow=False))


def _working_copy(network: Network, used: Sequence[str]) -> MutableMapping[str, Node]:
    """All the nodes, with those in `used` as plain, good tables or else all without a table."""
    require_finished_rows(network, used)
    bare = [name for name in used if not network.node(name).filled_in]
    if 0 < len(bare) < len(used):
        raise InvalidNetwork(
            f"This mixes the tables of {names(used)}, so fill in {names(bare)} first.", bare[0]
        )
    plain = {
        name: replace(network.node(name), table=network.table(name), noisy=None)
        for name in used
        if not bare
    }
    return ChainMap(plain, {node.name: node for node in network.nodes})


def _reverse(
    nodes: MutableMapping[str, Node], parent: str, child: str, *, parent_is_needed: bool = True
) -> None:
    cause, effect = nodes[parent], nodes[child]
    given = tuple(dict.fromkeys(p for p in (*effect.parents, *cause.parents) if p != parent))
    new_effect = replace(effect, parents=given, table=None, deterministic=False)
    new_cause = replace(cause, parents=(*given, child), table=None, deterministic=False)
    largest = new_cause if parent_is_needed else new_effect
    try:
        table_shape(largest, nodes)
    except InvalidNetwork:
        raise InvalidNetwork(
            f"To keep the joint distribution, {quoted(largest.name)} would need "
            f"{counted(len(largest.parents), 'parent')}, and so large a table cannot be held.",
            largest.name,
        ) from None
    if cause.filled_in:
        axes = (*given, child, parent)
        prior, likelihood = _along(cause, axes), _along(effect, axes)
        marginal = np.einsum("...i,...i->...", prior, likelihood)
        new_effect = replace(new_effect, table=marginal, deterministic=effect.deterministic)
        if parent_is_needed:
            joint, never = prior * likelihood, marginal[..., None] == 0
            # A row that can never occur may hold anything, and keeps the prior.
            np.copyto(joint, prior, where=never)
            joint /= marginal[..., None] + never
            new_cause = replace(new_cause, table=joint)
    nodes[parent], nodes[child] = new_cause, new_effect


def _along(node: Node, axes: Sequence[str]) -> Array:
    """Its table with these axes, of which those that it lacks have length 1."""
    assert node.probabilities is not None
    own = (*node.parents, node.name)
    turned = node.probabilities.transpose([own.index(name) for name in axes if name in own])
    return np.expand_dims(turned, [at for at, name in enumerate(axes) if name not in own])


def _notices(
    before: Project, after: Project, touched: Sequence[str], *, reversed_arrow: bool
) -> tuple[str, ...]:
    old, new = before.network, after.network
    kept = [name for name in dict.fromkeys(touched) if name in new]
    mentioned = {
        name
        for conditions in (before.conditions, *before.scenarios.values())
        for name in (*conditions.evidence, *conditions.likelihoods, *conditions.interventions)
    }
    notices = []
    if lost := [name for name in old if name in mentioned and name not in new]:
        notices.append(f"The findings and interventions on {names(lost)} were dropped.")
    if expanded := [name for name in kept if old.node(name).noisy]:
        notices.append(f"The noisy parameters of {names(expanded)} gave way to a full table.")
    intervening = any(c.interventions for c in (after.conditions, *after.scenarios.values()))
    if intervening and (reversed_arrow or kept):
        notices.append("The arrows have changed, so interventions may now give other answers.")
    return tuple(notices)
