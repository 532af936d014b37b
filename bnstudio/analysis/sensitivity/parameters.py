"""The numbers of a network that can be changed one at a time."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from bnstudio.errors import InvalidQuery
from bnstudio.inference.compile.compiled import Compiled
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


def blocks_of(compiled: Compiled) -> list[Block]:
    """The parameters of every node that has a choice of states, but for those that are set."""
    blocks = []
    for variable, source in enumerate(compiled.variables):
        name, _, first_row = compiled.origin(variable)
        width = len(source.states)
        if first_row is not None and width > 1:
            kind: Kind = "table" if source.name == name else "cause" if source.parents else "leak"
            size = compiled.table(variable).size
            blocks.append(Block(name, kind, source.parents, first_row, variable, size, width))
    return sorted(blocks, key=lambda block: (compiled.network.numbers[block.node], block.first_row))
