"""Expectation and maximisation, from one start."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from bnstudio.jobs import Job
from bnstudio.learning.parameters.free_parameters import FreeParameters
from bnstudio.learning.parameters.result import Iteration
from bnstudio.model import Array

Expectation = Callable[[Array], tuple[Array, float]]
"""From the tables' numbers to each cell's expected count, and the log-likelihood."""

SETTLED = 1e-7
"""EM stops when its last few iterations together gain less than this for each case."""
_USUAL_PASSES = 20
_LEAST_KEPT = 0.1
"""A leap leaves a number at least this share of its value, so that none becomes zero."""


class Point(NamedTuple):
    numbers: Array
    counts: Array
    log_likelihood: float
    penalised: float


def climb(parameters: FreeParameters, expect: Expectation, counts: Array) -> Iterator[Point]:
    """Ever better tables, without end, from the expected counts under a start.

    Plain EM crawls where much is missing. So after two steps it tries a leap along their curve
    (Varadhan and Roland's SQUAREM), which it takes only if that is higher.
    """

    def at(numbers: Array) -> Point:
        expected, log_likelihood = expect(numbers)
        return Point(
            numbers, expected, log_likelihood, log_likelihood + parameters.penalty(numbers)
        )

    longest = 4.0
    while True:
        yield (first := at(parameters.best_for(counts)))
        yield (point := at(parameters.best_for(first.counts)))
        third = parameters.best_for(point.counts)
        step = point.numbers - first.numbers
        bend = third - point.numbers - step
        length = min(math.sqrt(float(step @ step) / max(float(bend @ bend), 1e-300)), longest)
        if length > 1:
            reached = first.numbers + 2 * length * step + length**2 * bend
            leap = at(parameters.scaled(np.maximum(reached, _LEAST_KEPT * third)))
            if leap.penalised >= point.penalised:
                longest = max(longest, 4 * length)
                yield (point := leap)
            else:
                longest = max(length / 4, 2.0)
        counts = point.counts


class Meter:
    """Guesses the share of EM that is done, though nobody knows how many iterations it needs."""

    def __init__(self, starts: int, job: Job) -> None:
        self._starts, self._job, self._share = starts, job, 0.0
        self.begin(0)

    def begin(self, start: int) -> None:
        self._start, self._passes = start, 0.0

    def passed(self, share_of_cases: float) -> None:
        self._passes += share_of_cases
        self._reach(self._passes / (self._passes + _USUAL_PASSES))

    def gained(self, for_each_case: float, iteration: Iteration) -> None:
        """Gains shrink by a steady factor, so their logarithm measures the way still to go."""
        self._reach(math.log(max(for_each_case, SETTLED)) / math.log(SETTLED), iteration)

    def _reach(self, share_of_start: float, iteration: Iteration | None = None) -> None:
        self._share = max(self._share, (self._start + min(share_of_start, 0.99)) / self._starts)
        self._job.report(self._share, iteration)
