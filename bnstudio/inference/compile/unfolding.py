"""Turns interventions, likelihoods and noisy-MAX nodes into ordinary tables and findings.

Every method and analysis then handles them, with no code of its own.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from bnstudio.inference.compile.compiled import require_network
from bnstudio.inference.query import Query
from bnstudio.model.conditions import Conditions, Evidence, Given, Weights, as_conditions
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.text import names, quoted, unused_name

_SEEN = "seen"
NOISY_ROWS, MANY_NOISY_ROWS = 32, 2**14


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
    if isinstance(given, dict) and not require_network(network).noisy_nodes:
        # The usual case, in which the checks below would be a twentieth of a small query.
        return Unfolded(network, given, {})
    conditions = as_conditions(given)
    unfolding = _Unfolding(network, conditions, noisy_rows, targets)
    return Unfolded(
        unfolding.network, {**unfolding.implied, **conditions.evidence}, unfolding.helpers
    )


def seen_absent(network: Network, evidence: Evidence) -> set[str]:
    """The noisy nodes that are observed absent. No other finding changes what `unfold` builds."""
    return {
        node.name
        for node in network.noisy_nodes
        if node.noisy and evidence.get(node.name) == node.states[node.noisy.absent]
    }


class _Unfolding:
    def __init__(
        self,
        network: Network,
        conditions: Conditions,
        noisy_rows: float,
        targets: Iterable[str] | None,
    ) -> None:
        conditions.check(require_network(network))
        self.network = network
        self.implied = dict(conditions.interventions)
        self.helpers: dict[str, Helper] = {}
        self._nodes: list[Node] = []
        self._taken: set[str] = set()
        for variable, state in conditions.interventions.items():
            self._cut(network.node(variable), state)
        noisy = network.noisy_nodes
        if noisy and targets is not None:
            asked = [network.node(name).name for name in (*targets, *conditions.variables)]
            needed = network.dag.with_ancestors(asked)
            noisy = tuple(node for node in noisy if node.name in needed)
        absent = seen_absent(network, conditions.evidence)
        for node in noisy:
            if not node.noisy or node.name in conditions.interventions:
                continue
            large = math.prod(network.shape(node.name)[:-1]) > noisy_rows
            # However small its table is, it would join the parents.
            joins = len(node.parents) > 1 and noisy_rows <= NOISY_ROWS
            if node.name in absent and (large or joins):
                self._part(node, node.noisy)
            elif large:
                self._chain(node, node.noisy)
        for variable, weights in conditions.likelihoods.items():
            self._weigh(variable, weights)
        if self._nodes:
            self.network = network.with_nodes(*self._nodes)

    def _cut(self, node: Node, state: str) -> None:
        certain = [float(other == state) for other in node.states]
        self._nodes.append(replace(node, parents=(), table=np.array(certain), noisy=None))

    def _weigh(self, variable: str, weights: Weights) -> None:
        """Weights of at most 1 are the chances of the observation. Others are scaled down."""
        chances = np.array(weights) / max(*weights, 1)
        name = self._name(f"{variable} (likelihood)", Helper(variable, "likelihood"))
        table = np.column_stack([chances, 1 - chances])
        self._nodes.append(Node(name, (_SEEN, "not seen"), [variable], table))
        self.implied[name] = _SEEN

    def _part(self, node: Node, noisy: NoisyMax) -> None:
        """If the effect is absent, so is each cause's, and nothing joins the parents."""
        absent = node.states[noisy.absent]
        self.implied.update(dict.fromkeys(self._draws(node, noisy), absent))
        self._cut(node, absent)

    def _chain(self, node: Node, noisy: NoisyMax) -> None:
        """Each link is the stronger of the link before and one more cause."""
        so_far, *causes = self._draws(node, noisy)
        for parent, cause in zip(node.parents, causes[:-1]):
            link = self._name(f"{node.name} (up to {parent})", Helper(node.name, "maximum"))
            self._nodes.append(Node(link, node.states, (so_far, cause), noisy.maximum))
            so_far = link
        table = noisy.maximum if causes else np.eye(len(node.states))
        self._nodes.append(replace(node, parents=(so_far, *causes[-1:]), table=table, noisy=None))

    def _draws(self, node: Node, noisy: NoisyMax) -> list[str]:
        """Adds a variable for what the leak gives, and one for what each cause gives."""
        leak = self._name(f"{node.name} (leak)", Helper(node.name, "leak"))
        draws = [Node(leak, node.states, (), noisy.leak)]
        for parent, rows in zip(node.parents, noisy.causes):
            name = self._name(f"{node.name} (from {parent})", Helper(node.name, "cause", parent))
            draws.append(Node(name, node.states, [parent], rows))
        self._nodes += draws
        return [draw.name for draw in draws]

    def _name(self, wanted: str, helper: Helper) -> str:
        self._taken = self._taken or set(self.network)
        name = unused_name(wanted, self._taken)
        self._taken.add(name)
        self.helpers[name] = helper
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
        notices.append(f"Small tables stand for the noisy table of {names(split)}.")
    return plain, query.under(Conditions(evidence)), tuple(notices)
