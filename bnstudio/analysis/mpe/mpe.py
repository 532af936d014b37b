"""The most probable explanation, of all the variables or of some."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bnstudio.analysis.mpe.max_product import Maximiser
from bnstudio.analysis.mpe.wide_noisy import settled_families
from bnstudio.analysis.setup import Setup
from bnstudio.errors import InvalidQuery, TooCostly
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.methods import iter_posteriors
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network
from bnstudio.text import probability_from_log, text_table


class Explanation(Mapping[str, str]):
    """A state for each variable. No other joint state is more probable, given the evidence."""

    def __init__(
        self,
        assignment: dict[str, str],
        log_probability: float,
        log_evidence: float,
        notices: tuple[str, ...],
    ) -> None:
        self.assignment = assignment
        self.log_probability = log_probability
        self.log_evidence = log_evidence
        self.notices = notices

    @property
    def probability(self) -> float:
        """Given the evidence. In a large network, only its logarithm may fit in a float."""
        return math.exp(self.log_probability)

    @property
    def summary(self) -> str:
        return f"Probability {probability_from_log(self.log_probability, 6)}, given the evidence"

    def __getitem__(self, variable: str) -> str:
        return self.assignment[variable]

    def __iter__(self) -> Iterator[str]:
        return iter(self.assignment)

    def __len__(self) -> int:
        return len(self.assignment)

    def __repr__(self) -> str:
        return f"{text_table([('variable', 'state'), *self.items()])}\n{self.summary}"


def most_probable(
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    job: Job = UNWATCHED,
) -> Explanation:
    """The best joint state of the query's targets or, if it has none, of every variable."""
    if query.event:
        raise InvalidQuery("An explanation finds its targets' states, so name them without any.")
    budget, nodes = Budget(memory_limit), network.nodes
    targets, conditions = query.targets, query.conditions
    conditions.check(network)
    chosen = [network.numbers[network.node(name).name] for name in targets] or range(len(nodes))
    try:
        settled = settled_families(network, conditions, set(chosen), budget, job)
        setup = Setup(network, replace(conditions, evidence={**settled, **conditions.evidence}))
        maximiser = Maximiser(setup.numbered, chosen, setup.findings, budget, job)
    except TooCostly as error:
        advice = "Ask about other variables, or fewer: the rest are then summed out."
        raise TooCostly(f"{error} {advice}", error.entries, error.variables) from None
    if settled:
        settings = InferenceOptions(memory_limit=memory_limit)
        [(given, _)] = iter_posteriors(network, (), conditions, settings, job)
        log_evidence = given.log_evidence
    else:
        log_evidence = maximiser.log_evidence() if conditions else 0.0
    states, log_joint = maximiser.best()
    states.update(setup.findings)
    return Explanation(
        {nodes[v].name: nodes[v].states[states[v]] for v in chosen},
        min(log_joint - log_evidence, 0.0),
        log_evidence,
        setup.notices(maximiser.relevant),
    )
