"""The kinds of exercise."""

from bnstudio.classroom.practice.on_numbers import NextFactor, Posterior
from bnstudio.classroom.practice.on_structure import Cheaper, Classify, Independent
from bnstudio.classroom.practice.posed import Posed
from bnstudio.errors import InvalidQuery
from bnstudio.model.exercise import Exercise, ExerciseKind
from bnstudio.model.network import Network
from bnstudio.text import names, quoted

KINDS: dict[ExerciseKind, type[Posed]] = {
    "classify": Classify,
    "independence": Independent,
    "factor": NextFactor,
    "order": Cheaper,
    "posterior": Posterior,
}


def pose(network: Network, exercise: Exercise, *, fractions: bool = False) -> Posed:
    if exercise.kind not in KINDS:
        raise InvalidQuery(
            f"There is no kind of exercise {quoted(exercise.kind)}; there are {names(KINDS)}."
        )
    return KINDS[exercise.kind](network, exercise, fractions=fractions)
