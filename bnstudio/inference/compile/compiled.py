"""A network as the algorithms see it: variables and states by number, in declaration order."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from bnstudio.errors import InvalidQuery
from bnstudio.graph.ordering.buckets import Scope
from bnstudio.graph.ordering.search import Factors
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.project import Evidence

Findings = Mapping[int, int]


def require_network(network: Network) -> Network:
    if not isinstance(network, Network):
        kind = type(network).__name__
        raise InvalidQuery(f"A Network is needed, as load() gives, and this is a {kind}.")
    return network


class Numbered:
    def __init__(self, network: Network) -> None:
        self.network = require_network(network)
        number_of = network.numbers.__getitem__
        self.sizes = [len(node.states) for node in network.nodes]
        self.families: list[Scope] = [
            (*map(number_of, node.parents), number) for number, node in enumerate(network.nodes)
        ]

    def numbers(self, variables: Iterable[str]) -> list[int]:
        network = self.network
        return [network.numbers[network.node(variable).name] for variable in variables]

    def names(self, variables: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.network.variables.__getitem__, variables))

    def findings(self, evidence: Evidence) -> dict[int, int]:
        states = [self.network.state_number(name, state) for name, state in evidence.items()]
        return dict(zip(map(self.network.numbers.__getitem__, evidence), states))

    def indicator(self, variable: int, state: int) -> Array:
        """1 for this state, and 0 for the variable's others."""
        return np.eye(1, self.sizes[variable], state).ravel()

    def with_certainties(self, findings: Findings) -> Findings:
        """A variable with one state is as good as observed."""
        if 1 not in self.sizes:
            return findings
        return {v: 0 for v, size in enumerate(self.sizes) if size == 1} | dict(findings)

    def with_ancestors(self, variables: Iterable[int]) -> list[int]:
        """All that a question about `variables` rests on: any other table sums to 1."""
        return sorted(self.numbers(self.network.dag.with_ancestors(self.names(variables))))

    def parents_first(self, variables: Collection[int]) -> list[int]:
        wanted = set(variables)
        return [v for v in self.numbers(self.network.dag.topological_order) if v in wanted]

    def factors(
        self, variables: Collection[int], sliced: Findings, kept: Collection[int] = ()
    ) -> Factors:
        """The tables of `variables` with `sliced` cut away, to be summed down to `kept`."""
        scopes = [self.families[variable] for variable in variables]
        if sliced:
            is_whole = sliced.keys().isdisjoint
            scopes = [
                scope if is_whole(scope) else tuple([v for v in scope if v not in sliced])
                for scope in scopes
            ]
        hidden = [v for v in variables if v not in sliced and v not in kept]
        return Factors(self.sizes, scopes, hidden)

    def table(self, variable: int, sliced: Findings | None = None) -> Array:
        node = self.network.nodes[variable]
        table = self.network.table(node.name) if node.table is None else node.probabilities
        assert table is not None, "unfinished rows are refused before any arithmetic"
        family = self.families[variable]
        if not sliced or sliced.keys().isdisjoint(family):
            return table
        return table[(*[sliced.get(member, slice(None)) for member in family], ...)]
