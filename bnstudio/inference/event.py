"""The probability that several variables take given states."""

import math
from dataclasses import replace
from typing import NamedTuple

from bnstudio.errors import ImpossibleEvidence
from bnstudio.inference.answers import Diagnostics
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.compile.compiler import compile_network
from bnstudio.inference.methods import joint_answer, posteriors_of
from bnstudio.inference.query import Query
from bnstudio.inference.solver import EXACT, InferenceOptions
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network


class EventProbability(NamedTuple):
    value: float
    report: Diagnostics
    error: float | None = None
    log_value: float | None = None
    """Given where the value is too small for a float."""


def event_probability(
    network: Network, query: Query, settings: InferenceOptions = EXACT, job: Job = UNWATCHED
) -> EventProbability:
    """The probability of the query's event: if exact, P(event, e) / P(e), with no joint table."""
    for variable, state in query.event.items():
        network.state_number(variable, state)
    method = METHODS.get(settings.method)
    if len(query.event) == 1 or not (method and method.exact):
        answer = joint_answer(network, list(query.event), query.conditions, settings, job)
        outcome, errors = tuple(query.event.values()), answer.standard_error
        return EventProbability(answer[outcome], answer.report, errors[outcome] if errors else None)

    conditions = query.conditions
    given = posteriors_of(network, (), conditions, replace(settings, order=None), job)
    try:
        with_event = conditions & Conditions(query.event)
        both = posteriors_of(network, (), with_event, settings, job, narrow=False)
    except ImpossibleEvidence:
        notices = compile_network(network, conditions, targets=list(query.event)).notices
        return EventProbability(0.0, given.report._replace(notices=notices))
    log_value = min(both.log_evidence - given.log_evidence, 0.0)
    report = both.report._replace(log_evidence=given.log_evidence)
    return EventProbability(
        math.exp(log_value), report, None, log_value if log_value < -700 else None
    )
