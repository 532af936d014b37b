"""The probability that several variables take given states."""

import math
from dataclasses import replace
from typing import NamedTuple

from bnstudio.errors import ImpossibleEvidence
from bnstudio.inference.answers import Diagnostics
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.methods import iter_posteriors, joint_answer
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.model.network import Network


class EventProbability(NamedTuple):
    value: float
    report: Diagnostics
    error: float | None = None
    log_value: float | None = None
    """Given where the value is too small for a float."""


def event_probability(
    network: Network, query: Query, settings: InferenceOptions
) -> EventProbability:
    """An exact method gives P(event, e) / P(e), so no table over the targets is ever built."""
    for variable, state in query.event.items():
        network.state_number(variable, state)
    method = METHODS.get(settings.method)
    if len(query.event) == 1 or not (method and method.exact):
        answer = joint_answer(network, list(query.event), query.conditions, settings)
        outcome, errors = tuple(query.event.values()), answer.standard_error
        return EventProbability(answer[outcome], answer.report, errors[outcome] if errors else None)

    [(given, _)] = iter_posteriors(network, (), query.conditions, replace(settings, order=None))
    if any(query.evidence.get(name, state) != state for name, state in query.event.items()):
        return EventProbability(0.0, given.report)
    try:
        with_event = replace(query, evidence={**query.evidence, **query.event}).conditions
        [(both, _)] = iter_posteriors(network, (), with_event, settings)
    except ImpossibleEvidence:
        return EventProbability(0.0, given.report)
    log_value = min(both.log_evidence - given.log_evidence, 0.0)
    report = both.report._replace(log_evidence=given.log_evidence)
    return EventProbability(
        math.exp(log_value), report, None, log_value if log_value < -700 else None
    )
