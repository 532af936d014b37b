"""What every method takes and gives."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bnstudio.errors import TooCostly
from bnstudio.inference.answers import Diagnostics, normalised, starts_of
from bnstudio.inference.arguments import whole_number
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.jobs import Job
from bnstudio.model import Array


@dataclass(frozen=True)
class InferenceOptions:
    """A method, by its name in `catalogue.METHODS`, and its settings."""

    method: str = "auto"
    order: Sequence[str] | None = None
    samples: int | None = None
    seed: int = 0
    memory_limit: float | None = None

    def __post_init__(self) -> None:
        if self.samples is not None:
            vars(self)["samples"] = whole_number(self.samples, "value of samples", 1)
        vars(self)["seed"] = whole_number(self.seed, "value of seed", 0)


EXACT = InferenceOptions()


@dataclass(frozen=True)
class SolverInput:
    """A request for the `joint` distribution of the targets, or else for that of each one."""

    compiled: Compiled
    joint: bool
    settings: InferenceOptions
    job: Job
    samples: int
    """How many to draw, if the method is a sampler."""

    @property
    def targets(self) -> Sequence[int]:
        return self.compiled.targets

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        """The variables of each distribution that is wanted."""
        return [tuple(self.targets)] if self.joint else [(target,) for target in self.targets]

    @cached_property
    def starts(self) -> list[int]:
        """Where each group's distribution starts in a result, and where the last one ends."""
        sizes = self.compiled.sizes
        if self.joint:
            return [0, math.prod(sizes[target] for target in self.targets)]
        return starts_of([sizes[target] for target in self.targets])

    def spans(self) -> Iterator[tuple[tuple[int, ...], slice]]:
        """Each group, and its place in a result."""
        return zip(self.groups, map(slice, self.starts, self.starts[1:]))

    def too_costly(self, message: str) -> TooCostly:
        return TooCostly(message, self.starts[-1], self.compiled.names(self.targets))

    def report(self, log_evidence: float, *, exact: bool) -> Diagnostics:
        # With no findings P(e) is 1 by definition, whatever the rounding.
        log_evidence = min(log_evidence, 0.0) if self.compiled.findings else 0.0
        return Diagnostics(log_evidence, self.settings.method, exact)

    def normalised(self, weights: Array) -> Array:
        starts = np.array(self.starts)
        return normalised(weights, starts[:-1], np.diff(starts))


class Result(NamedTuple):
    flat: Array
    """The groups' distributions, end to end."""
    report: Diagnostics
    errors: Array | None = None
    progress: float = 1.0

    def noting(self, *notices: str) -> "Result":
        """The same result, with these notices after its own."""
        return self._replace(report=self.report._replace(notices=self.report.notices + notices))


Solver = Callable[[SolverInput], Iterator[Result]]
"""Yields ever better results. The last is the answer."""


def final(results: Iterator[Result]) -> Result:
    return deque(results, maxlen=1)[0]
