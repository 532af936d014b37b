"""What the samplers share: counting outcomes, and error bars that stay honest on few samples."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from bnstudio.inference.answers import Diagnostics
from bnstudio.inference.approximate.forward import States
from bnstudio.inference.solver import SolverInput
from bnstudio.model import Array
from bnstudio.text import big_number

MOST_JOINT_OUTCOMES = 2**16
FEW_SAMPLES = 100


def require_countable(question: SolverInput) -> None:
    if question.joint and len(question.targets) > 1 and question.starts[-1] > MOST_JOINT_OUTCOMES:
        raise question.too_costly(
            f"These targets have {big_number(question.starts[-1])} joint outcomes, and a sampler "
            f"estimates at most {MOST_JOINT_OUTCOMES:,}. Ask about fewer at once."
        )


def outcomes(
    question: SolverInput, slot_of: Mapping[int, int], states: States
) -> Iterator[tuple[slice, NDArray[np.intp]]]:
    """For each group, its place in a result and the number of each case's outcome."""
    for group, span in question.spans():
        outcome = states[slot_of[group[0]]]
        for variable in group[1:]:
            outcome = outcome * question.compiled.sizes[variable] + states[slot_of[variable]]
        yield span, outcome


def standard_errors(question: SolverInput, flat: Array, measured: Array, effective: float) -> Array:
    """The measured errors, but none below that of `effective` draws with four more split evenly.

    A state that no sample reached would otherwise claim to be 0 with no error at all.
    """
    cautious = (flat * effective + 2) / (effective + 4)
    floor = np.sqrt(cautious * (1 - cautious) / (effective + 4))
    errors: Array = np.maximum(measured, floor)
    for group, span in question.spans():
        if all(variable in question.compiled.known for variable in group):
            errors[span] = 0
    return errors


def sampled_report(
    question: SolverInput, log_evidence: float, samples: int, effective: float
) -> Diagnostics:
    report = question.report(log_evidence, exact=False)
    report = report._replace(samples=samples, effective_samples=effective)
    if effective >= FEW_SAMPLES:
        return report
    notice = (
        f"This estimate rests on an effective sample size of only {effective:.3g}, so neither it "
        "nor its error is reliable. Draw more samples, or use another method."
    )
    return report._replace(notices=(notice,))
