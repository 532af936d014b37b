"""The three ways to give a node's numbers, and the changes from one to another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import InvalidNetwork
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.model.old_gate import certain_rows
from bnstudio.model.old_order import rising
from bnstudio.model.rows import scaled, unfinished, with_remainder
from bnstudio.text import quoted

Kind = Literal["table", "noisy", "deterministic"]

KINDS: tuple[Kind, ...] = ("table", "noisy", "deterministic")
LEAK = "Leak"


def kind_of(node: Node) -> Kind:
    return "noisy" if node.noisy else "deterministic" if node.deterministic else "table"


def noisy_name(node: Node) -> str:
    return "Noisy-OR" if len(node.states) == 2 else "Noisy-MAX"


def kind_name(node: Node) -> str:
    return (
        noisy_name(node) if node.noisy else "Deterministic" if node.deterministic else "Full table"
    )


def with_rows(network: Network, variable: str, rows: Array, *, deterministic: bool = False) -> Node:
    table = rows.reshape(network.shape(variable))
    return replace(network.node(variable), table=table, noisy=None, deterministic=deterministic)


def with_outcomes(network: Network, variable: str, outcomes: NDArray[np.intp]) -> Node:
    rows = certain_rows(outcomes, len(network.states(variable)))
    return with_rows(network, variable, rows, deterministic=True)


def converted(network: Network, variable: str, kind: Kind) -> tuple[Node, float]:
    """The nearest node of that kind, and the most by which any number of its table moved."""
    node = network.node(variable)
    if kind == kind_of(node):
        return node, 0
    if kind == "noisy":
        return _as_noisy(network, node)
    rows = network.rows(variable)
    if kind == "table":
        return with_rows(network, variable, rows), 0
    if not node.filled_in:
        lowest = node.state_numbers[rising(node)[0]]
        return with_outcomes(network, variable, np.full(len(rows), lowest)), 0
    certain = with_outcomes(network, variable, rows.argmax(axis=1))
    return certain, float(np.abs(rows - certain_rows(rows.argmax(axis=1), rows.shape[1])).max())


def cause_labels(network: Network, variable: str) -> list[tuple[str, str]]:
    """The parent and the state that each of a noisy node's `parameters` is for."""
    parents = network.parents(variable)
    return [*((p, state) for p in parents for state in network.states(p)), (LEAK, "")]


def parameters(noisy: NoisyMax) -> Array:
    """The rows of each cause in turn, and then the leak."""
    return np.vstack([*noisy.causes, noisy.leak])


def with_parameters(network: Network, variable: str, rows: Array, ranking: Sequence[int]) -> Node:
    """A noisy node. In each row that misses 1, the absent state takes the remainder."""
    node, rows = network.node(variable), rows.copy()
    open_rows = unfinished(rows)
    absent = np.broadcast_to(np.arange(rows.shape[1]) == ranking[-1], rows.shape)
    rows[open_rows] = with_remainder(rows[open_rows], absent[open_rows])
    for row in np.flatnonzero(unfinished(rows)):
        parent, state = cause_labels(network, variable)[row]
        raise InvalidNetwork(
            f"The chances that {f'{parent}={state}' if state else 'the leak'} gives "
            f"{quoted(variable)} add up to {rows[row][~absent[row]].sum():.6g}, which is "
            "more than 1.",
            variable,
        )
    *causes, [leak] = np.split(
        rows, np.cumsum([len(network.states(p)) for p in node.parents], dtype=int)
    )
    noisy = NoisyMax(tuple(causes), leak, tuple(ranking))
    return replace(node, table=None, noisy=noisy, deterministic=False)


def with_ranking(network: Network, variable: str, ranking: Sequence[int]) -> Node:
    """The numbers keep their ranks, so a cause that had no effect still has none."""
    noisy = network.node(variable).noisy
    assert noisy
    rows = parameters(noisy)
    rows[:, list(ranking)] = rows[:, list(noisy.ranking)]
    return with_parameters(network, variable, rows, ranking)


def _as_noisy(network: Network, node: Node) -> tuple[Node, float]:
    ranking = [node.state_numbers[state] for state in reversed(rising(node))]
    if not node.filled_in:
        idle = np.zeros((len(cause_labels(network, node.name)), len(ranking)))
        return with_parameters(network, node.name, idle, ranking), 0
    table = scaled(network.table(node.name))
    fits = []
    # The other end is taken for absent only if the table is then a noisy-MAX exactly.
    for order in (ranking, ranking[::-1]):
        fitted = with_parameters(network, node.name, _net_parameters(table, order), order)
        moved = float(np.abs(network.with_nodes(fitted).table(node.name) - table).max())
        if moved < 1e-9:
            return fitted, 0
        fits.append((fitted, moved))
    return fits[0]


def _net_parameters(table: Array, ranking: list[int]) -> Array:
    """The leak is the row in which the node is most often absent. Each cause comes from the row
    that differs from that one in the cause alone, with the leak divided out."""
    calmest = tuple(map(int, np.unravel_index(table[..., ranking[-1]].argmax(), table.shape[:-1])))
    alone = [
        np.moveaxis(table, at, -2)[calmest[:at] + calmest[at + 1 :]] for at in range(len(calmest))
    ]
    at_most = np.vstack([*alone, table[calmest]])[:, ranking[::-1]].cumsum(axis=1)
    leak = at_most[-1].copy()
    at_most[:-1] = np.divide(at_most[:-1], leak, out=np.ones_like(at_most[:-1]), where=leak > 0)
    at_most[:, -1] = 1
    rising_to_one = np.minimum.accumulate(at_most[:, ::-1], axis=1)[:, ::-1]
    rows = np.empty_like(at_most)
    rows[:, ranking[::-1]] = np.diff(rising_to_one, prepend=0).round(14)
    return rows
