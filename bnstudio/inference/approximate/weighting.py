"""Rejection sampling and likelihood weighting: draw forward, and weight by the evidence."""

import math
from collections.abc import Iterator

import numpy as np

from bnstudio.inference.answers import Diagnostics
from bnstudio.inference.approximate.audit import Audit
from bnstudio.inference.approximate.forward import ForwardSampler, States
from bnstudio.inference.approximate.tally import (
    few_samples_notices,
    outcomes,
    require_countable,
    standard_errors,
)
from bnstudio.inference.catalogue import DRAWN_CASES
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model.node import Array

_FIRST_BATCH = 128
_HARMLESS_SHARE = 0.002


def rejection(question: SolverInput) -> Iterator[Result]:
    return _sample(question, clamp=False)


def likelihood_weighting(question: SolverInput) -> Iterator[Result]:
    return _sample(question, clamp=True)


def _sample(question: SolverInput, *, clamp: bool) -> Iterator[Result]:
    require_countable(question)
    findings, wanted = question.findings, question.settings.samples or DRAWN_CASES
    sampler = ForwardSampler(question.compiled, question.relevant, findings if clamp else {})
    rng = np.random.default_rng(question.settings.seed)
    tally, audit = _WeightedTally(question, sampler), Audit(question)
    drawn = 0
    while drawn < wanted:
        count = min(max(drawn, _FIRST_BATCH), sampler.batch, wanted - drawn)
        states, log_weights = sampler.draw(count, rng, question.job)
        if not clamp:
            for variable, state in findings.items():
                log_weights[states[sampler.slot_of[variable]] != state] = -math.inf
        tally.add(states, log_weights)
        drawn += count
        if tally.total:
            result = tally.result(drawn)._replace(progress=drawn / wanted)
            # One unseen case of the greatest possible weight would take this share of the total.
            log_share = sampler.largest_log_weight - tally.log_total
            yield (
                audit.checked(result, log_share)
                if clamp and log_share > math.log(_HARMLESS_SHARE)
                else result
            )
    if not tally.total:
        raise audit.nothing_fitted(drawn)


class _WeightedTally:
    """Sums of weights and of their squares, relative to the greatest weight so far."""

    def __init__(self, question: SolverInput, sampler: ForwardSampler) -> None:
        self._question = question
        self._slot_of = sampler.slot_of
        self._log_unit = -math.inf
        self._weights = np.zeros(question.starts[-1])
        self._squares = np.zeros(question.starts[-1])
        self._total_square = self.total = 0.0

    @property
    def log_total(self) -> float:
        return self._log_unit + math.log(self.total)

    def add(self, states: States, log_weights: Array) -> None:
        log_unit = max(self._log_unit, float(log_weights.max()))
        if log_unit == -math.inf:
            return
        shrink, self._log_unit = math.exp(self._log_unit - log_unit), log_unit
        weights = np.exp(log_weights - log_unit)
        squares = weights * weights
        self.total = self.total * shrink + weights.sum()
        self._total_square = self._total_square * shrink**2 + squares.sum()
        self._weights *= shrink
        self._squares *= shrink**2
        for span, outcome in outcomes(self._question, self._slot_of, states):
            self._weights[span] += np.bincount(outcome, weights, span.stop - span.start)
            self._squares[span] += np.bincount(outcome, squares, span.stop - span.start)

    def result(self, drawn: int) -> Result:
        question = self._question
        flat = question.normalised(self._weights)
        elsewhere = np.maximum(self._total_square - self._squares, 0)
        measured = np.sqrt(self._squares * (1 - flat) ** 2 + elsewhere * flat**2) / self.total
        effective = float(self.total**2 / self._total_square)
        report = Diagnostics(
            min(self.log_total - math.log(drawn), 0.0),
            question.settings.method,
            exact=False,
            notices=few_samples_notices(effective),
            samples=drawn,
            effective_samples=effective,
        )
        return Result(flat, report, standard_errors(question, flat, measured, effective))
