"""Why a posterior moved: what each piece of evidence does to a target."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from bnstudio.analysis.leaving_out import chances_without, weights_on
from bnstudio.errors import ImpossibleEvidence, InvalidQuery, TooCostly
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.budget import Budget
from bnstudio.inference.methods import refining_beliefs
from bnstudio.inference.query import Query
from bnstudio.inference.question import Settings
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.phrases import text_table
from bnstudio.progress import Checkpoint, carry_on

_ROUNDING = 1e-13
_RARE = 1e-6
"""Bayes' rule would lose digits for a finding less probable than this."""


class Effect(NamedTuple):
    """What is given of one variable, and the target's probability without it or with it alone.

    Either is None if it has no meaning, as when a finding is possible only under an intervention.
    """

    variable: str
    finding: str
    without: float | None
    alone: float | None
    change: float | None
    """What adding it to all the rest does to the probability."""


class Effects(NamedTuple):
    """The largest change comes first."""

    target: str
    state: str
    prior: float
    posterior: float
    effects: list[Effect]
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        return (
            f"P({self.target}={self.state}) is {self.prior:.6g} with no evidence, and "
            f"{self.posterior:.6g} with all of it"
        )

    def __repr__(self) -> str:
        def shown(number: float | None, sign: str = "") -> str:
            return "undefined" if number is None else f"{number:{sign}.6g}" if number else "0"

        rows = [
            [e.finding, shown(e.change, "+"), shown(e.without), shown(e.alone)]
            for e in self.effects
        ]
        table = text_table([["evidence", "change", "without it", "with it alone"], *rows])
        return f"{self.summary}\n{table}" if rows else self.summary


def effects_on(
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    checkpoint: Checkpoint = carry_on,
) -> Effects:
    """On the state that the query names or, if it names none, on the one that rose most."""
    if len(query.targets) != 1:
        raise InvalidQuery("Name one variable whose posterior is to be explained.")
    [target], conditions = query.targets, query.conditions
    conditions.check(network)
    relevant = network.dag.with_ancestors([network.node(target).name, *conditions.variables])
    pruned = network.made_of(node for node in network.nodes if node.name in relevant)
    settings = Settings(memory_limit=memory_limit)

    def beliefs(variables: Sequence[str], given: Conditions) -> Beliefs:
        [(found, _)] = refining_beliefs(pruned, variables, given, settings, checkpoint)
        return found

    after, before = (beliefs([target], given)[target] for given in (conditions, Conditions()))
    rises = (after.array - before.array).round(12)
    state = query.event.get(target, network.states(target)[int(np.argmax(rises))])
    network.state_number(target, state)
    posterior, prior, variables = after[state], before[state], conditions.variables

    def chance(given: Conditions) -> float | None:
        checkpoint()
        try:
            return beliefs([target], given)[target][state]
        except ImpossibleEvidence:
            return None

    # What the shortcuts leave out gets a query of its own.
    free = [name for name in variables if name not in conditions.interventions]
    without, rounding = {name: posterior for name in free if name != target}, 0.0
    if target not in conditions.evidence and target not in conditions.interventions:
        budget = Budget(memory_limit)
        without, rounding = chances_without(pruned, conditions, (target, state), budget, checkpoint)
    alone: dict[str, float] = {}
    with suppress(ImpossibleEvidence, TooCostly):
        overall, given_event = (beliefs(free, Conditions(e)) for e in ({}, {target: state}))
        for name in free:
            weights = weights_on(network, conditions, name)
            if (total := weights @ overall[name].array) > _RARE:
                alone[name] = min(float(prior * (weights @ given_event[name].array) / total), 1.0)

    effects = []
    for name in variables:
        single = conditions.only(name)
        rest = without[name] if name in without else chance(conditions.without([name]))
        own = alone[name] if name in alone else chance(single)
        change = _change(rest, posterior, max(rounding, _ROUNDING))
        effects.append(Effect(name, ", ".join(single.terms(network)), rest, own, change))
    effects.sort(key=lambda effect: -float(f"{abs(effect.change or 0):.10g}"))
    return Effects(target, state, prior, posterior, effects, after.report.notices)


def _change(before: float | None, after: float, rounding: float) -> float | None:
    if before is None:
        return None
    return after - before if abs(after - before) > rounding * after else 0.0
