"""Rejection sampling and likelihood weighting: draw forward, and weight by the evidence."""

import math
from collections.abc import Iterator

import numpy as np

from bnstudio.inference.approximate import tally
from bnstudio.inference.approximate.audit import Audit
from bnstudio.inference.approximate.forward import ForwardSampler, States
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model import Array

_FIRST_BATCH = 128
_HARMLESS_SHARE = 0.002


def sample(question: SolverInput, *, clamp: bool) -> Iterator[Result]:
    """Likelihood weighting if the findings are clamped, and rejection sampling if not."""
    tally.require_countable(question)
    compiled, wanted = question.compiled, question.samples
    sampler = ForwardSampler(compiled, compiled.relevant, compiled.findings if clamp else {})
    rng = np.random.default_rng(question.settings.seed)
    sums, audit = _WeightedSums(question, sampler), Audit(question)
    drawn = 0
    while drawn < wanted:
        count = min(max(drawn, _FIRST_BATCH), sampler.batch, wanted - drawn)
        states, log_weights = sampler.draw(count, rng, question.job)
        if not clamp:
            for variable, state in compiled.findings.items():
                log_weights[states[sampler.slot_of[variable]] != state] = -math.inf
        sums.add(states, log_weights)
        drawn += count
        if sums.total:
            result = sums.result(drawn)._replace(progress=drawn / wanted)
            # One unseen case of the greatest possible weight would take this share of the total.
            log_share = sampler.largest_log_weight - sums.log_total
            doubtful = clamp and log_share > math.log(_HARMLESS_SHARE)
            yield audit.checked(result, log_share) if doubtful else result
    if not sums.total:
        raise audit.nothing_fitted(drawn)


class _WeightedSums:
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
        for span, outcome in tally.outcomes(self._question, self._slot_of, states):
            self._weights[span] += np.bincount(outcome, weights, span.stop - span.start)
            self._squares[span] += np.bincount(outcome, squares, span.stop - span.start)

    def result(self, drawn: int) -> Result:
        question = self._question
        flat = question.normalised(self._weights)
        elsewhere = np.maximum(self._total_square - self._squares, 0)
        measured = np.sqrt(self._squares * (1 - flat) ** 2 + elsewhere * flat**2) / self.total
        effective = float(self.total**2 / self._total_square)
        report = tally.sampled_report(question, self.log_total - math.log(drawn), drawn, effective)
        return Result(flat, report, tally.standard_errors(question, flat, measured, effective))
