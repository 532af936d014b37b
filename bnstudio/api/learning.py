"""Learning tables from cases, predicting cases and simulating them."""

from collections.abc import Collection
from typing import Any

from bnstudio.api.cases import Data, Progress, Reporting, as_cases, origin_of
from bnstudio.api.contents import warned
from bnstudio.formats.registry import PathLike
from bnstudio.learning.data.align import ImpossibleCases
from bnstudio.learning.data.simulate import simulate
from bnstudio.learning.evaluation import cross_validation, prediction_file
from bnstudio.learning.evaluation import predict as prediction
from bnstudio.learning.evaluation.metrics import Score
from bnstudio.learning.evaluation.predict import Predictions
from bnstudio.learning.parameters.learn import learn_tables
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.learning.parameters.result import Learnt
from bnstudio.model import Cases, Evidence, Network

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
    progress: Progress = None,
) -> Learnt:
    """Learn the tables, by EM if values are missing. The result's `network` has them.

    Each cell gets a `prior` count, 1 by default; or else each present row is worth `table_weight`
    cases. `locked` nodes keep their tables, and so do deterministic ones unless `deterministic`.
    """
    options = LearningOptions(
        prior, table_weight, locked, deterministic, seed, starts, most_iterations, skip_impossible
    )
    with Reporting(progress) as job:
        learnt = learn_tables(network, as_cases(cases, network), options, job, origin_of(cases))
    return warned(learnt)


def predict(
    network: Network, cases: Data, target: str, *, progress: Progress = None
) -> Predictions:
    """Each case's posterior for `target` given its other values, and their `score`."""
    with Reporting(progress) as job:
        return warned(prediction.predict(network, as_cases(cases, network), target, job))


def cross_validate(
    network: Network,
    cases: Data,
    target: str,
    folds: int = 5,
    *,
    progress: Progress = None,
    **learning: Any,
) -> Predictions:
    """As `predict`, with each fold's tables learnt from the others. It takes `learn`'s options."""
    options, cases = LearningOptions(**learning), as_cases(cases, network)
    with Reporting(progress) as job:
        return warned(cross_validation.cross_validate(network, cases, target, folds, options, job))


def write_predictions(found: Predictions, path: PathLike, *, progress: Progress = None) -> None:
    """Write each case with its predicted state and its posterior."""
    with Reporting(progress) as job:
        prediction_file.write_predictions(found, path, job)


def sample(
    network: Network,
    count: int,
    *,
    seed: int = 0,
    missing: float = 0.0,
    do: Evidence | None = None,
    progress: Progress = None,
) -> Cases:
    """Simulated cases, in which each value is left out with the chance `missing`."""
    with Reporting(progress) as job:
        return warned(simulate(network, count, seed, missing, do or {}, job)).cases
