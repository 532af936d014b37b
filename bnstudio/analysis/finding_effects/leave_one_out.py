"""An event's probability with each finding left out in turn, and with each alone, in a few passes.

A finding on a childless variable is one factor, and the derivatives by that factor's entries add
up to P(all the other evidence). So two reverse passes serve any number of findings.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

import numpy as np

from bnstudio.analysis.setup import Setup
from bnstudio.errors import ImpossibleEvidence, TooCostly
from bnstudio.graph.ordering.search import HOPELESS_ENTRIES
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.perturbed_runs import Changes, PerturbedRuns
from bnstudio.inference.exact.planner import Planner
from bnstudio.inference.methods import iter_posteriors
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.node import Array

_ENTRIES_PER_PLANNED_VARIABLE = 2_000
"""What one more query costs, counted in entries of a product."""
_QUICK_BYTES = 20 * 10**6
_RARE = 1e-6
"""Bayes' rule would lose digits for a finding less probable than this."""


def chances_without(
    network: Network,
    conditions: Conditions,
    event: tuple[str, str],
    budget: Budget,
    job: Job,
) -> tuple[dict[str, float], float]:
    """By the variable left out, for those where that is cheap; and the results' rounding error.

    The network must be pruned, and the event's variable be neither observed nor set.
    """
    free = [name for name in conditions.variables if name not in conditions.interventions]
    observed = [name for name in free if name in conditions.evidence]
    inner = [name for name in observed if network.children(name)]
    # As a likelihood a finding has a childless variable of its own, but is no longer sliced away.
    for softened in (inner, []) if inner else ([],):
        setup = Setup(network, _as_likelihoods(network, conditions, softened))
        numbered, findings = setup.numbered, setup.findings
        switches = _switches(setup, set(free) - set(inner) | set(softened))
        selection = FactorSet(numbered, range(len(numbered.sizes)), findings)
        planner = Planner(numbered, budget, job)
        spared = _ENTRIES_PER_PLANNED_VARIABLE * len(network) * len(softened)
        ordering = planner.order(selection, spared or HOPELESS_ENTRIES)
        with suppress(TooCostly):
            replayed = any(len(switch) > 1 for switch in switches.values())
            part = planner.part(selection, ordering, reverse=True, reusable=replayed)
            passes = PerturbedRuns(part, numbered, findings, job)
            [(variable, state)] = numbered.findings(dict([event])).items()
            mask = passes.weighted({variable: numbered.indicator(variable, state)})
            given, both = (_shares(passes, switches, c, job) for c in ({}, mask))
            return {name: min(both[name] / given[name], 1.0) for name in given}, passes.rounding
    return {}, 0.0


def chances_alone(
    network: Network,
    conditions: Conditions,
    event: tuple[str, str],
    budget: Budget,
    job: Job,
) -> dict[str, float]:
    """By Bayes' rule, from the posteriors with and without the event, where those are cheap."""
    names = [name for name in conditions.variables if name not in conditions.interventions]
    settings = InferenceOptions(
        memory_limit=_QUICK_BYTES if budget.allows(_QUICK_BYTES) else budget.limit
    )
    chances = {}
    with suppress(ImpossibleEvidence, TooCostly):
        [(overall, _)] = iter_posteriors(network, names, {}, settings, job)
        [(given, _)] = iter_posteriors(network, names, dict([event]), settings, job)
        prior = math.exp(given.log_evidence)
        for name in names:
            weights = _weights_on(network, conditions, name)
            if (total := weights @ overall[name].array) > _RARE:
                chances[name] = min(float(prior * (weights @ given[name].array) / total), 1.0)
    return chances


def _weights_on(network: Network, conditions: Conditions, variable: str) -> Array:
    """Its finding and its likelihood, as one weight for each state."""
    finding, likelihood, _ = conditions.on(variable)
    states = network.states(variable)
    weights = np.array(likelihood or [1.0] * len(states))
    return np.asarray(weights / weights.max() * [finding in (None, state) for state in states])


def _as_likelihoods(network: Network, conditions: Conditions, names: Sequence[str]) -> Conditions:
    weights = {name: tuple(_weights_on(network, conditions, name)) for name in names}
    return conditions | Conditions(likelihoods=weights)


def _switches(setup: Setup, names: Collection[str]) -> dict[str, list[int]]:
    """For each of `names`, the variables whose tables hold what is given of it."""
    _, evidence, helpers = setup.unfolded
    switches: dict[str, list[int]] = {}
    for name, variable in zip(evidence, setup.numbered.numbers(evidence)):
        if (owner := helpers[name].node if name in helpers else name) in names:
            switches.setdefault(owner, []).append(variable)
    return switches


def _shares(
    passes: PerturbedRuns,
    switches: Mapping[str, list[int]],
    changes: Changes,
    job: Job,
) -> dict[str, float]:
    """The total with each switch's tables left out, divided by P(e)."""
    factor_of = passes.selection.factor_of
    single = {factor_of[first]: name for name, (first, *more) in switches.items() if not more}
    slopes = passes.run(changes, keep=True).reverse(single, job)
    shares = {single[n]: float(passes.over_evidence(slope).sum()) for n, _, slope in slopes}
    for name, variables in switches.items():
        if name not in shares:
            shares[name] = passes.share(passes.run({**changes, **passes.left_out(variables)}))
    return shares
