"""Tables with one certain outcome in each row, and the ready-made AND, OR, MAX and MIN."""

import functools
import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import InvalidNetwork
from bnstudio.model.frozen import EMPTY
from bnstudio.model.network import Network, table_shape
from bnstudio.model.node import Array, Node
from bnstudio.model.old_order import Order, checked_order, levels
from bnstudio.text import listing, quoted

GATES = {
    "AND": "True when every parent is true",
    "OR": "True when any parent is true",
    "MAX": "As high as the highest parent",
    "MIN": "As low as the lowest parent",
}
LOGICAL = ("AND", "OR")


def certain_rows(outcomes: NDArray[np.intp], width: int) -> Array:
    """
    >>> certain_rows(np.array([1, 0]), 3).tolist()
    [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]
    """
    return np.equal.outer(outcomes, np.arange(width)).astype(np.float64)


def gate_outcomes(
    network: Network,
    variable: str,
    gate: str,
    orders: Mapping[str, Sequence[str]] = EMPTY,
    true: Mapping[str, Collection[str]] = EMPTY,
) -> NDArray[np.intp]:
    """The number of the state that each row takes.

    `orders` run from low to high, and are guessed where not given. For AND and OR, `true` has the
    states of a parent that count as true, which otherwise are all but its lowest.
    """
    if gate not in GATES:
        raise InvalidNetwork(f"There is no gate {quoted(gate)}; there are {listing(GATES)}.")
    node = network.node(variable)
    require_parents(node, gate, (set(orders) - {variable}) | set(true))
    require_room(network, variable)
    own = checked_order(node, orders.get(variable))
    ranks = []
    for parent in map(network.node, node.parents):
        order = checked_order(parent, orders.get(parent.name))
        if gate in LOGICAL:
            holds = [network.state_number(parent.name, s) for s in true.get(parent.name, order[1:])]
            ranks.append(np.isin(np.arange(len(order)), holds) * (len(own) - 1))
        else:
            ranks.append(_ranks_among(parent, order, own))
    combine = np.maximum if gate in ("OR", "MAX") else np.minimum
    combined = functools.reduce(lambda so_far, more: combine.outer(so_far, more).ravel(), ranks)
    return np.take([node.state_numbers[state] for state in own], combined)


def require_room(network: Network, variable: str) -> int:
    """How many rows the full table has. A noisy node's may be too large to hold."""
    node = network.node(variable)
    bare = Node(variable, node.states, node.parents)
    return math.prod(table_shape(bare, {name: network.node(name) for name in node.parents})[:-1])


def require_parents(node: Node, purpose: str, mentioned: Collection[str]) -> None:
    if not node.parents:
        raise InvalidNetwork(
            f"{purpose} needs parents, and {quoted(node.name)} has none.", node.name
        )
    for name in mentioned:
        if name not in node.parents:
            raise InvalidNetwork(f"{quoted(name)} is no parent of {quoted(node.name)}.", node.name)


def _ranks_among(parent: Node, order: Order, own: Order) -> NDArray[np.intp]:
    """A parent's states go by name if the node has them all, in the same order. Otherwise its range
    is stretched over the node's, and a state half way between two takes the higher."""
    named = {state.casefold(): rank for rank, state in enumerate(own)}
    ranks = [named.get(state.casefold(), -1) for state in order]
    if -1 not in ranks and ranks == sorted(set(ranks)):
        return np.array([named[state.casefold()] for state in parent.states])
    return (levels(parent, order) * (len(own) - 1) + 0.5 + 1e-9).astype(np.intp)
