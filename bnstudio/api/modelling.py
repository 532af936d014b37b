"""Filling big tables, reports and workbooks. Each function that fills returns a new network."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bnstudio.api.contents import Content, as_project, like
from bnstudio.drawing.publish import publish_report
from bnstudio.errors import InvalidNetwork, warn
from bnstudio.formats.registry import PathLike
from bnstudio.formats.workbook.read import read_workbook
from bnstudio.formats.workbook.write import write_workbook
from bnstudio.model import kinds
from bnstudio.model.definitions.gate import gate_outcomes, require_room
from bnstudio.model.definitions.interpolated import Interpolation, sliding_order
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.definitions.state_order import checked_order, rising
from bnstudio.model.frozen import EMPTY
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.project import Project
from bnstudio.model.rows import unfinished, with_remainder
from bnstudio.model.tables import Array, frozen_numbers
from bnstudio.text import counted, quoted

__all__ = [
    "deterministic",
    "gate",
    "interpolated",
    "noisy_max",
    "noisy_or",
    "read_tables",
    "report",
    "write_tables",
]

Chances = Mapping[str, float] | Sequence[float]
"""By state, or one for each state in order."""
Cause = str | tuple[str, str]
"""A parent and one of its states; or a parent alone, for all its states but the lowest."""


def noisy_or(
    network: Network,
    variable: str,
    causes: Mapping[Cause, float],
    leak: float = 0,
    *,
    absent: str | None = None,
) -> Network:
    """`causes` has the chance that each brings the node about alone. New ones become parents."""
    node = network.node(variable)
    if len(node.states) != 2:
        count = counted(len(node.states), "state")
        raise InvalidNetwork(f"{quoted(variable)} has {count}, so use noisy_max.", variable)
    order = rising(node)
    if absent is not None:
        order = absent, node.states[1 - network.state_number(variable, absent)]
    effects = {cause: {order[1]: chance} for cause, chance in causes.items()}
    return noisy_max(network, variable, effects, {order[1]: leak}, order=order)


def noisy_max(
    network: Network,
    variable: str,
    causes: Mapping[Cause, Chances],
    leak: Chances = EMPTY,
    *,
    order: Sequence[str] | None = None,
) -> Network:
    """`order` runs from the absent state, which takes each remainder, to the strongest."""
    node = network.node(variable)
    order = checked_order(node, order)
    effects: dict[tuple[str, str], Array] = {}
    # A cause that names its state goes last, and so overrules one that does not.
    for cause in sorted(causes, key=lambda cause: not isinstance(cause, str)):
        parent, *states = (
            (cause, *rising(network.node(cause))[1:]) if isinstance(cause, str) else cause
        )
        for state in states:
            network.state_number(parent, state)
            effects[parent, state] = _row(
                network, node, causes[cause], f"{parent}={state}", order[:1]
            )
    named = (cause if isinstance(cause, str) else cause[0] for cause in causes)
    parents = tuple(dict.fromkeys((*node.parents, *named)))
    idle = _row(network, node, EMPTY, "", order[:1])
    noisy = NoisyMax(
        [[effects.get((p, state), idle) for state in network.states(p)] for p in parents],
        _row(network, node, leak, "the leak", order[:1]),
        [node.state_numbers[state] for state in reversed(order)],
    )
    return network.with_nodes(replace(node, parents=parents, table=None, noisy=noisy))


def deterministic(
    network: Network, variable: str, outcomes: Callable[..., str] | Sequence[str]
) -> Network:
    """`outcomes` has a state for each row, or is a function from the parents' states to one."""
    count = require_room(network, variable)
    if callable(outcomes):
        given = itertools.product(*map(network.states, network.parents(variable)))
        outcomes = list(itertools.starmap(outcomes, given))
    if len(outcomes) != count:
        raise InvalidNetwork(
            f"{quoted(variable)} needs {counted(count, 'outcome')}, one for each row, not "
            f"{len(outcomes):,}.",
            variable,
        )
    numbers = np.array([network.state_number(variable, state) for state in outcomes])
    return network.with_nodes(kinds.with_outcomes(network, variable, numbers))


def gate(
    network: Network,
    variable: str,
    kind: str,
    *,
    orders: Mapping[str, Sequence[str]] = EMPTY,
    true: Mapping[str, Collection[str]] = EMPTY,
) -> Network:
    """The "AND", "OR", "MAX" or "MIN" of the parents.

    `orders` run from low to high, and are guessed where not given. For AND and OR, `true` has the
    states of a parent that count as true, which otherwise are all but its lowest.
    """
    true = {name: [states] if isinstance(states, str) else states for name, states in true.items()}
    outcomes = gate_outcomes(network, variable, kind.upper(), orders, true)
    return network.with_nodes(kinds.with_outcomes(network, variable, outcomes))


def interpolated(
    network: Network,
    variable: str,
    best: Chances,
    worst: Chances,
    weights: Mapping[str, float] = EMPTY,
    *,
    best_states: Mapping[str, str] = EMPTY,
    slide: bool = False,
) -> Network:
    """`best` is the row in which every parent is at its best, and `worst` the opposite one.

    A parent's best state is its highest (yes, true, high) unless `best_states` names its other end.
    Its weight is 1 unless it is given. With `slide`, chances move through the states between.
    """
    node, orders = network.node(variable), {}
    for parent, state in best_states.items():
        order = rising(network.node(parent))
        if state not in (order[0], order[-1]):
            raise InvalidNetwork(
                f"The best state of {quoted(parent)} must be at one end: "
                f"{quoted(order[0])} or {quoted(order[-1])}.",
                variable,
            )
        orders[parent] = order if state == order[-1] else order[::-1]
    ends = (
        _row(network, node, row, f"the {name} row")
        for name, row in (("best", best), ("worst", worst))
    )
    settings = Interpolation(next(ends), next(ends), weights, orders, sliding_order(node) * slide)
    rows = settings.rows_at(settings.scores(network, variable))
    return network.with_nodes(kinds.with_rows(network, variable, rows))


def report(content: Network | Project, path: PathLike) -> None:
    """Write the whole model as .pdf, .html, .md, .tex or .txt."""
    warn(publish_report(as_project(content), Path(path)))


def write_tables(content: Network | Project, path: PathLike) -> None:
    """Write an .xlsx workbook with a sheet for each node."""
    warn(write_workbook(as_project(content).network, Path(path)))


def read_tables(content: Content, path: PathLike) -> Content:
    """The same network or project, with the tables that the workbook holds."""
    project = as_project(content)
    reading = read_workbook(project.network, Path(path))
    warn([f"{path}: {notice}" for notice in reading.notices])
    return like(content, replace(project, network=reading.network))


def _row(
    network: Network, node: Node, chances: Chances, what: str, takers: Sequence[str] | None = None
) -> Array:
    """The remainder goes to those of the `takers` that are not named: by default, to any state."""
    what, takes = f"the chances of {quoted(node.name)} for {what}", [False] * len(node.states)
    if isinstance(chances, Mapping):
        for state in chances:
            network.state_number(node.name, state)
        takes = [state not in chances and state in (takers or node.states) for state in node.states]
        chances = [chances.get(state, 0) for state in node.states]
    row = frozen_numbers(chances, what, node.name)
    if row.shape != (len(node.states),):
        raise InvalidNetwork(f"Give {what} by state, or one for each state.", node.name)
    rows = with_remainder(row[None], np.array([takes]))
    if unfinished(rows).any():
        raise InvalidNetwork(f"T{what[1:]} sum to {rows.sum():.7g}, not 1.", node.name)
    return rows.ravel()
