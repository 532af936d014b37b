"""Runs a job to its end, for a caller that only waits."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bnstudio.learning.learnt import Iteration

Result = TypeVar("Result")


def result_of(
    steps: Iterator[float | Iteration | Result], progress: Callable[[float], None] | None = None
) -> Result:
    """`progress` hears the share that is done, and at the end 1, even if the job fails."""
    report = progress or (lambda _: None)
    try:
        for step in steps:
            if isinstance(step, Iteration):
                report(step.progress)
            elif isinstance(step, float):
                report(step)
            else:
                return step
    finally:
        report(1.0)
    raise AssertionError("a job's last step is its result")
