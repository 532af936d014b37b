"""Learning tables from cases, predicting cases and simulating them."""

from collections.abc import Collection
from typing import Any

from bnstudio.api.cases import Data, as_cases
from bnstudio.errors import InvalidQuery, warn
from bnstudio.jobs import Progress, unreported
from bnstudio.learning.data.align import ImpossibleCases
from bnstudio.learning.data.simulate import Simulated, simulating
from bnstudio.learning.evaluation.cross_validation import cross_validating
from bnstudio.learning.evaluation.metrics import Score
from bnstudio.learning.evaluation.predict import Predictions, predicting
from bnstudio.learning.evaluation.prediction_file import write_predictions
from bnstudio.learning.finishing import result_of
from bnstudio.learning.parameters.learn import learning_tables
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.learning.parameters.result import Learnt
from bnstudio.model.cases import Cases
from bnstudio.model.conditions import Evidence
from bnstudio.model.network import Network

__all__ = [
    "ImpossibleCases",
    "Learnt",
    "Predictions",
    "Score",
    "cross_validate",
    "learn",
    "predict",
    "sample",
    "write_predictions",
]


def learn(
    network: Network,
    cases: Data,
    *,
    prior: float | None = None,
    table_weight: float | None = None,
    locked: Collection[str] = (),
    deterministic: bool = False,
    seed: int = 0,
    starts: int = LearningOptions.starts,
    most_iterations: int = LearningOptions.most_iterations,
    skip_impossible: bool = False,
    progress: Progress = unreported,
) -> Learnt:
    """Learn the tables, by EM if values are missing. The result's `network` has them.

    Each cell gets a `prior` count, 1 by default; or else each present row is worth `table_weight`
    cases. `locked` nodes keep their tables, and so do deterministic ones unless `deterministic`.
    """
    if prior is not None and table_weight is not None:
        raise InvalidQuery("Give a prior count or a table_weight, not both.")
    options = LearningOptions(
        prior, table_weight, locked, deterministic, seed, starts, most_iterations, skip_impossible
    )
    learnt: Learnt = result_of(
        learning_tables(network, as_cases(cases, network), options, progress=progress), progress
    )
    warn(learnt.notices)
    return learnt


def predict(
    network: Network, cases: Data, target: str, *, progress: Progress = unreported
) -> Predictions:
    """Each case's posterior for `target` given its other values, and their `score`."""
    predictions: Predictions = result_of(
        predicting(network, as_cases(cases, network), target), progress
    )
    warn(predictions.notices)
    return predictions


def cross_validate(
    network: Network,
    cases: Data,
    target: str,
    folds: int = 5,
    *,
    progress: Progress = unreported,
    **learning: Any,
) -> Predictions:
    """As `predict`, with each fold's tables learnt from the others. It takes `learn`'s options."""
    steps = cross_validating(
        network, as_cases(cases, network), target, folds, LearningOptions(**learning)
    )
    predictions: Predictions = result_of(steps, progress)
    warn(predictions.notices)
    return predictions


def sample(
    network: Network,
    count: int,
    *,
    seed: int = 0,
    missing: float = 0.0,
    do: Evidence | None = None,
    progress: Progress = unreported,
) -> Cases:
    """Simulated cases, in which each value is left out with the chance `missing`."""
    simulated: Simulated = result_of(simulating(network, count, seed, missing, do or {}), progress)
    warn(simulated.notices)
    return simulated.cases
