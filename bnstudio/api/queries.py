"""The questions that Python programs ask. Notices become warnings here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bnstudio.api.contents import warned
from bnstudio.errors import InvalidQuery, warn
from bnstudio.inference.answers import Answer, Beliefs
from bnstudio.inference.arguments import one_or_several, require_network
from bnstudio.inference.compile.compiled import gathered
from bnstudio.inference.cost import Cost, elimination_cost
from bnstudio.inference.cost import treewidth_of as treewidth
from bnstudio.inference.exact.junction_tree import JunctionTree
from bnstudio.inference.methods import event_probability, joint_answer, posteriors_of
from bnstudio.inference.notation import is_notation, parse_query, with_conditions
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.model import Evidence, Given, Network
from bnstudio.model.conditions import GivenWeights, as_conditions

__all__ = ["ask", "cost", "junction_tree", "posteriors", "probability", "treewidth"]

Targets = str | Iterable[str]
"""A variable, several variables, or a query in textbook notation."""


def ask(
    network: Network,
    target: Targets,
    evidence: Given | None = None,
    *,
    likelihoods: GivenWeights | None = None,
    do: Evidence | None = None,
    method: str = "auto",
    order: Sequence[str] | None = None,
    samples: int | None = None,
    seed: int = 0,
    memory_limit: float | None = None,
) -> Answer:
    """The posterior of one variable, or the joint posterior of several, keyed by tuples."""
    query = query_from(network, target, as_conditions(evidence, likelihoods, do))
    settings = InferenceOptions(method, order, samples, seed, memory_limit)
    return warned(joint_answer(network, query.targets, query.conditions, settings))


def posteriors(
    network: Network,
    evidence: Given | None = None,
    *,
    likelihoods: GivenWeights | None = None,
    do: Evidence | None = None,
    variables: Iterable[str] | None = None,
    method: str = "auto",
    order: Sequence[str] | None = None,
    samples: int | None = None,
    seed: int = 0,
    memory_limit: float | None = None,
) -> Beliefs:
    """The posterior of each of `variables`; by default of every variable, observed ones too."""
    targets = None if variables is None else query_from(network, variables, None).targets
    settings = InferenceOptions(method, order, samples, seed, memory_limit)
    return warned(posteriors_of(network, targets, gathered(evidence, likelihoods, do), settings))


def probability(
    network: Network,
    event: str | Mapping[str, str],
    evidence: Given | None = None,
    *,
    likelihoods: GivenWeights | None = None,
    do: Evidence | None = None,
) -> float:
    """The exact probability of an event: a mapping to states, or text such as "P(A=1, B=0)"."""
    query = query_from(network, event, as_conditions(evidence, likelihoods, do))
    if not isinstance(event, str):
        query = replace(query, event=event)
    if not query.asks_one_number:
        raise InvalidQuery(f"{query} is a distribution. Give each target a state, or use ask().")
    found = event_probability(network, query)
    warn(found.report.notices)
    return found.value


def cost(
    network: Network,
    target: Targets = (),
    evidence: Given | None = None,
    *,
    order: Sequence[str] | None = None,
    heuristic: str = "auto",
    prune: bool = True,
) -> Cost:
    """The steps of variable elimination for a query, and the size of each."""
    query = query_from(network, target, evidence)
    return warned(elimination_cost(network, query, order, heuristic, prune=prune))


def junction_tree(
    network: Network, evidence: Given | None = None, *, memory_limit: float | None = None
) -> JunctionTree:
    """The cliques and separators of the whole network, with the messages under `evidence`."""
    return warned(JunctionTree(network, as_conditions(evidence), memory_limit))


def query_from(network: Network, target: Targets, given: Given | None) -> Query:
    require_network(network)
    if isinstance(target, str) and is_notation(network, target):
        return with_conditions(parse_query(network, target), as_conditions(given))
    return Query(one_or_several(target), given)
