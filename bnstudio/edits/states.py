"""Edits to a node's states. The numbers move with their states, in the children's tables too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.conditions import Conditions, Evidence, carried
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.node import Array, Node, misses_one
from bnstudio.model.project import Project
from bnstudio.model.rows import scaled
from bnstudio.text import quoted

AlongAxis = Callable[[Array, int], Array]


def add_state(project: Project, variable: str, state: str) -> Project:
    """The new state starts at 0. The children's rows for it start as the average of the others."""
    return _restate(
        project,
        variable,
        (*project.network.states(variable), state),
        own=lambda table, axis: np.insert(table, table.shape[axis], 0, axis),
        child=lambda table, axis: np.concatenate([table, table.mean(axis, keepdims=True)], axis),
    )


def remove_state(project: Project, variable: str, state: str) -> Project:
    """The other states keep their proportions. A row that had nothing else is left unfinished."""
    states = project.network.states(variable)
    if len(states) == 1:
        raise InvalidNetwork(f"{quoted(variable)} needs at least one state.", variable)
    number = project.network.state_number(variable, state)

    def without(table: Array, axis: int) -> Array:
        return np.delete(table, number, axis)

    def rescaled(table: Array, axis: int) -> Array:
        rest = without(table, axis)
        rescale = ~misses_one(table.sum(axis)) & (table[..., number] > 0) & rest.any(axis)
        return np.where(rescale[..., None], scaled(rest), rest)

    remaining = states[:number] + states[number + 1 :]
    return _restate(project, variable, remaining, own=rescaled, child=without)


def reorder_states(project: Project, variable: str, states: Sequence[str]) -> Project:
    numbers = [project.network.state_number(variable, state) for state in states]

    def reordered(table: Array, axis: int) -> Array:
        return table.take(numbers, axis)

    return _restate(project, variable, tuple(states), own=reordered, child=reordered)


def rename_state(project: Project, variable: str, old: str, new: str) -> Project:
    node = project.network.node(variable)
    kept = {state: new if state == old else state for state in node.states}
    renamed = _with_states(node, tuple(kept.values()), kept)

    def follow(given: Conditions) -> Conditions:
        return _with_states_carried(given, variable, kept)

    return replace(
        project.rebuilt(project.network.with_nodes(renamed), follow),
        exercises=tuple(e.with_state_renamed(variable, old, new) for e in project.exercises),
    )


def _with_states(
    node: Node, states: tuple[str, ...], kept: Mapping[str, str], **numbers: Any
) -> Node:
    """`kept` gives the new name of each state whose label and interval are to stay."""
    labels, intervals = carried(node.state_labels, kept), carried(node.intervals, kept)
    return replace(node, states=states, state_labels=labels, intervals=intervals, **numbers)


def _with_states_carried(given: Conditions, variable: str, kept: Mapping[str, str]) -> Conditions:
    def follow(states: Evidence) -> Evidence:
        return {
            name: kept[state] if name == variable else state
            for name, state in states.items()
            if name != variable or state in kept
        }

    return Conditions(follow(given.evidence), given.likelihoods, follow(given.interventions))


def _restate(
    project: Project, variable: str, states: tuple[str, ...], own: AlongAxis, child: AlongAxis
) -> Project:
    network = project.network
    node, kept = network.node(variable), dict(zip(states, states))
    table = None if node.table is None else own(node.table, -1)
    noisy = node.noisy and _restated_parameters(node.noisy, node.states, states, own)
    changed = [_with_states(node, states, kept, table=table, noisy=noisy)]
    for below in map(network.node, network.children(variable)):
        axis = below.parents.index(variable)
        if below.noisy:
            causes = list(below.noisy.causes)
            causes[axis] = child(causes[axis], 0)
            changed.append(replace(below, noisy=replace(below.noisy, causes=tuple(causes))))
        elif below.table is not None:
            changed.append(replace(below, table=child(below.table, axis)))

    def follow(given: Conditions) -> Conditions:
        likelihoods = dict(given.likelihoods)
        if weights := likelihoods.pop(variable, None):
            by_state = dict(zip(node.states, weights))
            if any(weights := tuple(by_state.get(state, max(weights)) for state in states)):
                likelihoods[variable] = weights
        return _with_states_carried(replace(given, likelihoods=likelihoods), variable, kept)

    return project.rebuilt(network.with_nodes(*changed), follow)


def _restated_parameters(
    noisy: NoisyMax, old: Sequence[str], new: Sequence[str], own: AlongAxis
) -> NoisyMax:
    """A new state is the strongest, unless the states run from strongest to absent."""
    ranked = [old[number] for number in noisy.ranking if old[number] in new]
    at = len(ranked) - 1 if noisy.absent == len(old) - 1 > 0 else 0
    ranked[at:at] = [state for state in new if state not in old]
    absent = np.array([state == ranked[-1] for state in new])

    def restated(rows: Array) -> Array:
        rows = own(rows, -1)
        return np.where(rows.any(axis=-1, keepdims=True), rows, absent)

    return NoisyMax(map(restated, noisy.causes), restated(noisy.leak), map(new.index, ranked))
