"""An event's probability with each finding left out in turn, and with each alone, in a few passes.

A finding on a childless variable is one factor, and the derivatives by that factor's entries add
up to P(all the other evidence). So two reverse passes serve any number of findings.
"""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy as np

from bnstudio.errors import ImpossibleEvidence, TooCostly
from bnstudio.graph.ordering.search import HOPELESS_ENTRIES
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.compile.compiler import compile_network
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.perturbed_runs import Changes, PerturbedRuns
from bnstudio.inference.exact.planner import Planner
from bnstudio.inference.methods import posteriors_of
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import Job
from bnstudio.model import Array, Conditions, Network

Switches = dict[str, list[int]]

_ENTRIES_PER_PLANNED_VARIABLE = 2_000
"""What one more query costs, counted in entries of a product."""
_QUICK_BYTES = 20 * 10**6
_RARE = 1e-6
"""Bayes' rule would lose digits for a finding less probable than this."""


def chances_without(
    network: Network, query: Query, memory_limit: float | None, job: Job
) -> tuple[dict[str, float], float]:
    """The event's probability without each variable's evidence, and the relative rounding error.

    Variables for which that is not cheap are missing. The network must be pruned,
    and the event's variable be neither observed nor set.
    """
    conditions, [event] = query.conditions, query.event.items()
    free = [name for name in conditions.variables if name not in conditions.interventions]
    observed = [name for name in free if name in conditions.evidence]
    inner = [name for name in observed if network.children(name)]
    # As a likelihood a finding has a childless variable of its own, but is no longer sliced away.
    for softened in (inner, []) if inner else ([],):
        compiled = compile_network(network, _as_likelihoods(network, conditions, softened))
        switches = _switches(compiled, set(free) - set(inner) | set(softened))
        factor_set = FactorSet(compiled, compiled.relevant, compiled.known)
        planner = Planner(compiled, job, memory_limit)
        spared = _ENTRIES_PER_PLANNED_VARIABLE * len(network) * len(softened)
        ordering = planner.order(factor_set, spared or HOPELESS_ENTRIES)
        with suppress(TooCostly):
            replayed = any(len(switch) > 1 for switch in switches.values())
            part = planner.part(factor_set, ordering, reverse=True, reusable=replayed)
            passes = PerturbedRuns(part, compiled, job)
            variable, state = network.numbers[event[0]], network.state_number(*event)
            mask = passes.weighted({variable: compiled.indicator(variable, state)})
            given, both = (_totals(passes, switches, c) for c in ({}, mask))
            return {name: passes.ratio(both[name], given[name]) for name in given}, passes.rounding
    return {}, 0.0


def chances_alone(
    network: Network, query: Query, memory_limit: float | None, job: Job
) -> dict[str, float]:
    """The event's probability given each variable's evidence alone, where Bayes' rule is cheap."""
    conditions = query.conditions
    names = [name for name in conditions.variables if name not in conditions.interventions]
    limit = _QUICK_BYTES if memory_limit is None else min(memory_limit, _QUICK_BYTES)
    settings = InferenceOptions(memory_limit=limit)
    chances = {}
    with suppress(ImpossibleEvidence, TooCostly):
        overall, given = (
            posteriors_of(network, names, seen, settings, job, narrow=False)
            for seen in ({}, dict(query.event))
        )
        prior = math.exp(given.log_evidence)
        for name in names:
            weights = _weights_on(network, conditions, name)
            if (total := weights @ overall[name].array) > _RARE:
                chances[name] = min(float(prior * (weights @ given[name].array) / total), 1.0)
    return chances


def _weights_on(network: Network, conditions: Conditions, variable: str) -> Array:
    """A variable's finding and its likelihood, as one weight for each state."""
    finding, likelihood, _ = conditions.on(variable)
    states = network.states(variable)
    weights = np.array(likelihood or [1.0] * len(states))
    return np.asarray(weights / weights.max() * [finding in (None, state) for state in states])


def _as_likelihoods(network: Network, conditions: Conditions, names: Sequence[str]) -> Conditions:
    weights = {name: tuple(_weights_on(network, conditions, name)) for name in names}
    return conditions.without(names) & Conditions(likelihoods=weights)


def _switches(compiled: Compiled, names: Collection[str]) -> Switches:
    """For each of `names`, the variables whose tables hold what is given of it."""
    switches: Switches = {}
    for variable in compiled.findings:
        if (owner := compiled.origin(variable).node) in names:
            switches.setdefault(owner, []).append(variable)
    return switches


def _totals(passes: PerturbedRuns, switches: Switches, changes: Changes) -> dict[str, float]:
    """The total with each switch's tables left out, in the runs' arithmetic."""
    factor_of = passes.factor_set.factor_of
    single = {factor_of[first]: name for name, (first, *more) in switches.items() if not more}
    gradients = passes.run(changes, keep=True).reverse(single, passes.job)
    totals = {single[n]: passes.summed(gradient) for n, _, gradient in gradients}
    for name, variables in switches.items():
        if name not in totals:
            totals[name] = passes.run({**changes, **passes.left_out(variables)}).total
    return totals
