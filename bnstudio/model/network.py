"""The mathematics of a Bayesian network."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from bnstudio.errors import InvalidNetwork, InvalidQuery, TooCostly
from bnstudio.graph.dag import Dag
from bnstudio.model.node import Array, Node
from bnstudio.text import big_number, counted, names, quoted, suggestion

MOST_TABLE_ENTRIES = 2**24
MOST_PARENTS = 60
"""numpy arrays have at most 64 axes. Only parents with one state can come near this."""


class Network:
    """An immutable Bayesian network. Nodes may come in any order.

    >>> network = Network([
    ...     Node("Rain", ["no", "yes"], table=[0.75, 0.25]),
    ...     Node("Wet", ["no", "yes"], ["Rain"], [[0.9, 0.1], [0.2, 0.8]]),
    ... ], name="Lawn")
    >>> network
    <Network "Lawn": 2 nodes, 1 arrow>
    >>> network.table("Wet")[1]
    array([0.2, 0.8])
    """

    def __init__(
        self, nodes: Iterable[Node] = (), name: str = "", description: str = "", source: str = ""
    ) -> None:
        by_name: dict[str, Node] = {}
        for node in nodes:
            if node.name in by_name:
                raise InvalidNetwork(f"Two nodes are named {quoted(node.name)}.", node.name)
            by_name[node.name] = node
        for node in by_name.values():
            by_name[node.name] = _with_one_axis_per_parent(node, by_name)
        self._name = name
        self._description = description
        self._source = source
        self._nodes = by_name
        self._dag = Dag({node.name: node.parents for node in by_name.values()})

    @property
    def name(self) -> str:
        return self._name

    @property
    def description(self) -> str:
        return self._description

    @property
    def source(self) -> str:
        return self._source

    @property
    def dag(self) -> Dag:
        return self._dag

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(self._nodes)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(self._nodes.values())

    @cached_property
    def noisy_nodes(self) -> tuple[Node, ...]:
        return tuple([node for node in self.nodes if node.noisy])

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """Each variable's place in `variables`."""
        return {name: number for number, name in enumerate(self._nodes)}

    def node(self, variable: str) -> Node:
        try:
            return self._nodes[variable]
        except KeyError:
            raise InvalidQuery(
                f"The network has no variable {quoted(variable)}."
                + suggestion(variable, self._nodes)
            ) from None

    def states(self, variable: str) -> tuple[str, ...]:
        return self.node(variable).states

    def parents(self, variable: str) -> tuple[str, ...]:
        return self.node(variable).parents

    def children(self, variable: str) -> tuple[str, ...]:
        return self._dag.children[self.node(variable).name]

    def shape(self, variable: str) -> tuple[int, ...]:
        return table_shape(self.node(variable), self._nodes)

    def table(self, variable: str) -> Array:
        """Read-only, with the parents' axes and then the node's. Uniform if not filled in."""
        node = self.node(variable)
        if node.noisy:
            if not _fits(shape := self.shape(variable)):
                raise TooCostly(
                    f"This needs the full table of the noisy node {quoted(variable)}, which would "
                    f"have {big_number(math.prod(shape))} numbers; the limit is "
                    f"{MOST_TABLE_ENTRIES:,}.",
                    math.prod(shape),
                    (*node.parents, variable),
                )
            return node.noisy.table.view()
        if node.table is None:
            return np.broadcast_to(1 / len(node.states), self.shape(variable))
        return node.table.view()

    def rows(self, variable: str) -> Array:
        """The table with one row for each combination of parent states."""
        return self.table(variable).reshape(-1, len(self.states(variable)))

    def row(self, variable: str, parent_states: Sequence[int]) -> Array:
        """The row for these state numbers, with no need of a noisy node's full table."""
        noisy = self.node(variable).noisy
        return noisy.rows_for(parent_states) if noisy else self.table(variable)[(*parent_states,)]

    def row_states(self, variable: str, row: int) -> dict[str, str]:
        """The parent states that row number `row` is for."""
        states = {}
        for parent in reversed(self.parents(variable)):
            row, number = divmod(row, len(self.states(parent)))
            states[parent] = self.states(parent)[number]
        return dict(reversed(states.items()))

    def state_number(self, variable: str, state: str) -> int:
        node = self.node(variable)
        if isinstance(state, str) and state in node.state_numbers:
            return node.state_numbers[state]
        shown = quoted(state) if isinstance(state, str) else f"{state!r} (states are text)"
        raise InvalidQuery(
            f"{quoted(variable)} has no state {shown}; it has {names(node.states, 10)}."
            + suggestion(state, node.states)
        )

    def with_nodes(self, *nodes: Node) -> "Network":
        """A network in which these nodes replace their namesakes, or are added."""
        return self.made_of((self._nodes | {node.name: node for node in nodes}).values())

    def made_of(self, nodes: Iterable[Node]) -> "Network":
        """A network of these nodes alone, with this one's name, description and source."""
        return Network(nodes, self._name, self._description, self._source)

    def __contains__(self, variable: object) -> bool:
        return variable in self._nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Network):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._name, self.variables))

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.nodes, self._name, self._description, self._source)

    def __repr__(self) -> str:
        title = f" {quoted(self._name)}" if self._name else ""
        arrows = counted(len(self._dag.arrows), "arrow")
        return f"<Network{title}: {counted(len(self), 'node')}, {arrows}>"


def family_shape(node: Node, nodes: Mapping[str, Node]) -> tuple[int, ...]:
    try:
        return (*[len(nodes[parent].states) for parent in node.parents], len(node.states))
    except KeyError as missing:
        [parent] = missing.args
        raise InvalidNetwork(
            f"{quoted(node.name)} has the parent {quoted(parent)}, but no node has that name."
            + suggestion(parent, nodes.keys() - {node.name}),
            node.name,
        ) from None


def table_shape(node: Node, nodes: Mapping[str, Node]) -> tuple[int, ...]:
    """The shape that `node`'s table must have among `nodes`, if one of that size can be held."""
    shape = family_shape(node, nodes)
    if not (node.noisy or _fits(shape)):
        raise InvalidNetwork(
            f"The table of {quoted(node.name)} is too large to hold: with "
            f"{counted(len(node.parents), 'parent')} it has {big_number(math.prod(shape))} "
            f"numbers. The limits are {MOST_TABLE_ENTRIES:,} numbers and {MOST_PARENTS} parents. "
            "A noisy-OR or noisy-MAX node can have more.",
            node.name,
        )
    return shape


def _fits(shape: tuple[int, ...]) -> bool:
    return len(shape) <= MOST_PARENTS + 1 and math.prod(shape) <= MOST_TABLE_ENTRIES


def _with_one_axis_per_parent(node: Node, nodes: Mapping[str, Node]) -> Node:
    shape = table_shape(node, nodes)
    for parent, size, cause in zip(node.parents, shape, node.noisy.causes) if node.noisy else ():
        if len(cause) != size:
            raise InvalidNetwork(
                f"The noisy node {quoted(node.name)} has {counted(len(cause), 'row')} for "
                f"{quoted(parent)}, which has {counted(size, 'state')}.",
                node.name,
            )
    if node.table is None or node.table.shape == shape:
        return node
    rows, width = math.prod(shape[:-1]), shape[-1]
    given = node.table.shape
    if given == (rows, width) or (rows == 1 and given == (width,)):
        return replace(node, table=node.table.reshape(shape))
    found = f"the shape {given}" if len(given) > 2 else counted(math.prod(given[:-1]), "row")
    why = (
        f"one for each combination of {names(node.parents)}"
        if node.parents
        else "it has no parents"
    )
    raise InvalidNetwork(
        f"The table of {quoted(node.name)} has the wrong shape: it needs {counted(rows, 'row')} "
        f"({why}), but has {found}.",
        node.name,
    )
