"""Expectation and maximisation, from one start."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from bnstudio.learning.parameters import Parameters
from bnstudio.model.node import Array

Expectation = Callable[[Array], tuple[Array, float]]
"""From the tables' numbers to each cell's expected count, and the log-likelihood."""

_LEAST_KEPT = 0.1
"""A leap leaves a number at least this share of its value, so that none becomes zero."""


class Point(NamedTuple):
    numbers: Array
    counts: Array
    log_likelihood: float
    penalised: float


def climb(parameters: Parameters, expect: Expectation, start: Array) -> Iterator[Point]:
    """Ever better tables, without end.

    Plain EM crawls where much is missing. So after two steps it tries a leap along their curve
    (Varadhan and Roland's SQUAREM), which it takes only if that is higher.
    """

    def at(numbers: Array) -> Point:
        counts, log_likelihood = expect(numbers)
        return Point(numbers, counts, log_likelihood, log_likelihood + parameters.penalty(numbers))

    point, longest = at(start), 4.0
    while True:
        yield (first := at(parameters.best_for(point.counts)))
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
