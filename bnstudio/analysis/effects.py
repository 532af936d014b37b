"""Why a posterior moved: what each piece of evidence does to a target."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.errors import ImpossibleEvidence, InvalidQuery
from bnstudio.inference.answers import Answer
from bnstudio.inference.engine import Engine
from bnstudio.inference.query import Query
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.phrases import text_table
from bnstudio.progress import Checkpoint, carry_on

_ROUNDING = 1e-13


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
    engine = Engine(pruned, memory_limit=memory_limit)

    def answer(given: Conditions) -> Answer:
        checkpoint()
        return engine.beliefs(given, checkpoint)[target]

    posterior, prior = answer(conditions), answer(Conditions())
    rises = (posterior.array - prior.array).round(12)
    state = query.event.get(target, network.states(target)[int(np.argmax(rises))])
    network.state_number(target, state)

    def chances(cases: Sequence[Conditions]) -> Iterator[float | None]:
        for given in cases:
            try:
                yield answer(given)[state]
            except ImpossibleEvidence:
                yield None

    # Cases that differ little follow each other, so that the engine redoes little.
    variables = conditions.variables
    singles = [conditions.carried({variable: variable}) for variable in variables]
    alone = list(chances(singles))
    without = list(chances([conditions.without([variable]) for variable in variables]))
    effects = [
        Effect(
            variable, ", ".join(single.terms(network)), rest, own, _change(rest, posterior[state])
        )
        for variable, single, rest, own in zip(variables, singles, without, alone)
    ]
    effects.sort(key=lambda effect: -float(f"{abs(effect.change or 0):.10g}"))
    return Effects(target, state, prior[state], posterior[state], effects, posterior.report.notices)


def _change(before: float | None, after: float) -> float | None:
    if before is None:
        return None
    return after - before if abs(after - before) > _ROUNDING * after else 0.0
