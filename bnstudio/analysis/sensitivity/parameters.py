"""The numbers of a network that can be changed one at a time."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from bnstudio.errors import InvalidQuery
from bnstudio.inference.compile.unfolding import Unfolded
from bnstudio.model.kinds import parameters, with_parameters
from bnstudio.model.network import Network
from bnstudio.model.numbers import remainder
from bnstudio.model.rows import scaled
from bnstudio.text import assignments

Kind = Literal["table", "cause", "leak"]


class Block(NamedTuple):
    """Rows of a node's parameters, which are the table of `variable` in the unfolded network."""

    node: str
    kind: Kind
    parents: tuple[str, ...]
    first_row: int
    variable: int
    size: int
    width: int


class Parameter(NamedTuple):
    """One entry of a table or, in a noisy node, of a cause or the leak."""

    node: str
    state: str
    given: dict[str, str]
    value: float
    derivative: float
    kind: Kind
    row: int
    """From 0. A noisy node's rows are those of its causes, parent by parent, and then the leak."""
    new_value: float | None = None
    """Given by `Sensitivity.reach`."""

    @property
    def name(self) -> str:
        given = ", ".join(assignments(self.given.items()))
        given = {"table": given, "cause": f"only {given}", "leak": "leak"}[self.kind]
        return f"P({self.node}={self.state}{given and ' | '}{given})"

    def applied_to(self, network: Network, value: float | None = None) -> Network:
        """With this entry at `value`, or else at `new_value`, and the others in proportion."""
        value = self.new_value if value is None else value
        if value is None or not 0 <= value <= 1:
            raise InvalidQuery(f"{self.name} needs a new value from 0 to 1, not {value}.")
        node, state = network.node(self.node), network.state_number(self.node, self.state)
        noisy = node.noisy
        rows = parameters(noisy) if noisy else network.rows(self.node).copy()
        others = scaled(np.delete(rows[self.row], state)) * float(remainder([value]))
        rows[self.row] = np.insert(others, state, value)
        if not noisy:
            return network.with_nodes(replace(node, table=rows))
        return network.with_nodes(with_parameters(network, self.node, rows, noisy.ranking))


def blocks_of(network: Network, unfolded: Unfolded, fixed: Collection[str]) -> list[Block]:
    """The parameters of every node that has a choice of states, but for the `fixed` ones."""
    numbers = unfolded.network.numbers
    stand_ins = {
        (helper.node, helper.parent): numbers[name]
        for name, helper in unfolded.helpers.items()
        if helper.role in ("cause", "leak")
    }
    blocks = []
    for number, node in enumerate(network.nodes):
        name, width = node.name, len(node.states)
        if width == 1 or name in fixed:
            continue
        if not node.noisy:
            size = math.prod(network.shape(name)) if node.table is None else node.table.size
            blocks.append(Block(name, "table", node.parents, 0, number, size, width))
            continue
        row = 0
        for parent, cause in zip(node.parents, node.noisy.causes):
            blocks.append(
                Block(name, "cause", (parent,), row, stand_ins[name, parent], cause.size, width)
            )
            row += len(cause)
        blocks.append(Block(name, "leak", (), row, stand_ins[name, None], width, width))
    return blocks
