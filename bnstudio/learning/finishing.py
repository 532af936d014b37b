"""Runs a job to its end, for a caller that only waits."""

from collections.abc import Iterator
from typing import TypeVar

from bnstudio.jobs import Progress, unreported
from bnstudio.learning.parameters.result import Iteration

Result = TypeVar("Result")


def result_of(
    steps: Iterator[float | Iteration | Result], progress: Progress = unreported
) -> Result:
    """`progress` hears the share that is done, and at the end 1, even if the job fails."""
    try:
        for step in steps:
            if isinstance(step, Iteration):
                progress(step.progress)
            elif isinstance(step, float):
                progress(step)
            else:
                return step
    finally:
        progress(1.0)
    raise AssertionError("a job's last step is its result")
