"""What a node's sheet holds, in a workbook of tables. The writer and the reader share it."""

import itertools
import math
from collections.abc import Iterable
from functools import cached_property

from bnstudio.model.kinds import cause_labels, kind_of, parameters
from bnstudio.model.network import Network
from bnstudio.model.node import Array

CONTENTS_TITLE = "Tables to fill in, from BN Studio"
NODE, DESCRIPTION, SOURCE = "Node:", "Table description:", "Table source:"
"""Each shares a cell with its text, so that the two stay together when columns are moved."""
LONGEST_TEXT = 32_000


class Form:
    """Columns of labels, then columns to fill in. A noisy node's absent state has no column, since
    it takes the remainder, and a deterministic node has one column, for the outcome."""

    def __init__(self, network: Network, variable: str) -> None:
        self.network, self.node = network, network.node(variable)
        node = self.node
        self.kind = kind_of(node)
        self.keys = ("Cause", "State") if node.noisy else node.parents
        absent = node.noisy.ranking[-1] if node.noisy else -1
        self.states = [number for number in range(len(node.states)) if number != absent]
        self.columns = (
            ["Outcome"] if node.deterministic else [f"P({node.states[n]})" for n in self.states]
        )
        sizes = [len(network.states(parent)) for parent in node.parents]
        self.length = sum(sizes) + 1 if node.noisy else math.prod(sizes)

    @cached_property
    def rows(self) -> Array:
        return parameters(self.node.noisy) if self.node.noisy else self.network.rows(self.node.name)

    @property
    def labels(self) -> Iterable[tuple[str, ...]]:
        if self.node.noisy:
            return cause_labels(self.network, self.node.name)
        return itertools.product(*map(self.network.states, self.node.parents))
