"""Turns interventions, likelihoods and noisy-MAX nodes into ordinary tables and findings.

Every method and analysis then handles them, with no code of its own.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from bnstudio.errors import ImpossibleEvidence
from bnstudio.inference.numbered import require_network
from bnstudio.inference.query import Query
from bnstudio.model.conditions import Conditions, Evidence, Given, Weights, as_conditions
from bnstudio.model.edits import unused_name
from bnstudio.model.frozen import EMPTY
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.noisy_max import NoisyMax
from bnstudio.phrases import listing, names, quoted

NOISY_ROWS = 32
"""Up to this many rows, a noisy-MAX node's full table is cheaper than its parts."""
MANY_NOISY_ROWS = 2**14
"""For an estimate, which the parts' certain tables slow and mislead, and for worked solutions."""

_SEEN = "seen"


class Helper(NamedTuple):
    """What an added variable stands for. `parent` is given for a cause."""

    node: str
    role: Literal["cause", "leak", "maximum", "likelihood"]
    parent: str | None = None


class Unfolded(NamedTuple):
    network: Network
    """The original variables keep their names and numbers, and the helpers follow them."""
    evidence: Evidence
    helpers: Mapping[str, Helper]


def unfold(
    network: Network,
    given: Given,
    noisy_rows: float = NOISY_ROWS,
    targets: Iterable[str] | None = None,
) -> Unfolded:
    """With `targets`, noisy nodes that have no bearing on them are left as they are."""
    conditions = as_conditions(given)
    return Unfolding(network, conditions, noisy_rows, targets).under(conditions.evidence)


class Unfolding:
    """The part of the work that findings do not change."""

    def __init__(
        self,
        network: Network,
        conditions: Conditions,
        noisy_rows: float = NOISY_ROWS,
        targets: Iterable[str] | None = None,
    ) -> None:
        conditions.check(require_network(network))
        self._original = self.network = network
        self._implied = dict(conditions.interventions)
        self._helpers: dict[str, Helper] = {}
        self._parts: dict[str, list[str]] = {}
        self._nodes: list[Node] = []
        self._taken: set[str] = set()
        for variable, state in conditions.interventions.items():
            self._cut(network.node(variable), state)
        noisy = network.noisy_nodes
        if noisy and targets is not None:
            asked = [network.node(name).name for name in (*targets, *conditions.variables)]
            needed = network.dag.with_ancestors(asked)
            noisy = tuple(node for node in noisy if node.name in needed)
        for node in noisy:
            rows = math.prod(network.shape(node.name)[:-1])
            if node.noisy and node.name not in conditions.interventions and rows > noisy_rows:
                self._split(node, node.noisy)
        for variable, weights in conditions.likelihoods.items():
            self._weigh(variable, weights)
        if self._nodes:
            self.network = network.with_nodes(*self._nodes)

    def under(self, findings: Evidence) -> Unfolded:
        if not self._nodes:
            return Unfolded(self.network, findings, EMPTY)
        evidence = {**self._implied, **findings}
        for variable, parts in self._parts.items():
            node = self._original.node(variable)
            # If the effect is absent, so is each cause's. Slicing those away parts the parents.
            if node.noisy and findings.get(variable) == node.states[node.noisy.absent]:
                evidence.update(dict.fromkeys(parts, findings[variable]))
        return Unfolded(self.network, evidence, self._helpers)

    def _cut(self, node: Node, state: str) -> None:
        certain = [float(other == state) for other in node.states]
        self._nodes.append(replace(node, parents=(), table=np.array(certain), noisy=None))

    def _weigh(self, variable: str, weights: Weights) -> None:
        """Weights of at most 1 are the chances of the observation. Others are scaled down."""
        chances = np.array(weights) / max(*weights, 1)
        name = self._name(f"{variable} (likelihood)", Helper(variable, "likelihood"))
        table = np.column_stack([chances, 1 - chances])
        self._nodes.append(Node(name, (_SEEN, "not seen"), [variable], table))
        self._implied[name] = _SEEN

    def _split(self, node: Node, noisy: NoisyMax) -> None:
        """Each link of a chain is the stronger of the link before and one more cause."""
        name, states = node.name, node.states
        so_far = self._name(f"{name} (leak)", Helper(name, "leak"))
        parts = [Node(so_far, states, (), noisy.leak)]
        for count, (parent, rows) in enumerate(zip(node.parents, noisy.causes), 1):
            cause = self._name(f"{name} (from {parent})", Helper(name, "cause", parent))
            parts.append(Node(cause, states, [parent], rows))
            if count == len(node.parents):
                whole = replace(node, parents=(so_far, cause), table=noisy.maximum, noisy=None)
                break
            link = self._name(f"{name} (up to {parent})", Helper(name, "maximum"))
            parts.append(Node(link, states, (so_far, cause), noisy.maximum))
            so_far = link
        else:
            whole = replace(node, parents=(so_far,), table=np.eye(len(states)), noisy=None)
        self._nodes += whole, *parts
        self._parts[name] = [part.name for part in parts]

    def _name(self, wanted: str, helper: Helper) -> str:
        self._taken = self._taken or set(self._original)
        name = unused_name(wanted, self._taken)
        self._taken.add(name)
        self._helpers[name] = helper
        return name


def in_textbook_terms(network: Network, query: Query) -> tuple[Network, Query, tuple[str, ...]]:
    """The same query with tables and findings alone, and sentences on how it was reworded."""
    plain, evidence, helpers = unfold(network, query.conditions, MANY_NOISY_ROWS)
    notices = [
        f"do({name}={state}) cuts the arrows into {quoted(name)}, and makes its table certain."
        for name, state in query.interventions.items()
    ]
    notices += [
        f"The likelihood on {quoted(helper.node)} is a finding on a new child, {quoted(name)}."
        for name, helper in helpers.items()
        if helper.role == "likelihood"
    ]
    if split := [helper.node for helper in helpers.values() if helper.role == "leak"]:
        notices.append(f"A chain of small tables stands for the noisy table of {names(split)}.")
    return plain, query.under(Conditions(evidence)), tuple(notices)


def impossible_under(network: Network, conditions: Conditions) -> ImpossibleEvidence:
    seen = conditions.without([v for v in conditions.variables if len(network.states(v)) == 1])
    terms = seen.terms(network)
    fault = "has probability 0" if len(terms) == 1 else "cannot hold together"
    message = f"The evidence is impossible: {listing(terms)} {fault}."
    return ImpossibleEvidence(message, seen.variables)


@contextmanager
def in_own_terms(network: Network, given: Given) -> Iterator[None]:
    """Impossible evidence is reported as it was given, and not by its helper variables."""
    try:
        yield
    except ImpossibleEvidence:
        raise impossible_under(network, as_conditions(given)) from None
