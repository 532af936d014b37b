"""The kinds of exercise."""

from bnstudio.classroom.practice.on_numbers import NextFactor, Posterior
from bnstudio.classroom.practice.on_structure import Cheaper, Classify, Independent
from bnstudio.classroom.practice.posed import Posed
from bnstudio.model import Exercise, Network
from bnstudio.model.exercise import ExerciseKind

KINDS: dict[ExerciseKind, type[Posed]] = {
    "classify": Classify,
    "independence": Independent,
    "factor": NextFactor,
    "order": Cheaper,
    "posterior": Posterior,
}


def pose(network: Network, exercise: Exercise, *, fractions: bool = False) -> Posed:
    """The exercise as a question that can be printed, marked and solved."""
    return KINDS[exercise.kind](network, exercise, fractions=fractions)
