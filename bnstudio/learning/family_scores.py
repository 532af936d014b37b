"""How well a node's parents account for it. A structure's score is the sum over its nodes."""

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from bnstudio.learning.counting import cell_numbers
from bnstudio.model.cases import Cases, code_type
from bnstudio.model.tables import Array
from bnstudio.progress import Checkpoint

ScoreName = Literal["bic", "bdeu", "likelihood"]
Parents = tuple[int, ...]

LARGEST_TABLE = 2**18
"""No search grows a table past this, as no set of cases could fill it."""
_AT_ONCE = 2**16
"""So many values fit in the processor's cache."""
_MOST_COMBINATIONS = 32


class _Group:
    """Variables with equally many states, which are counted together.

    Each row of `codes` is the joint state of a bundle of them, so one pass over the cases counts
    them all. `margins` turns a bundle's counts into those of its members.
    """

    def __init__(self, cases: Cases, variables: NDArray[np.intp], size: int, bundle: int) -> None:
        self.variables, self.size, self.bundle = variables, size, bundle
        bundles = np.resize(variables, (math.ceil(len(variables) / bundle), bundle))
        joint = np.array([cell_numbers(list(cases.codes[own]), [size] * bundle) for own in bundles])
        joint += size**bundle * np.arange(len(bundles))[:, None]
        self.codes = joint.astype(code_type(len(bundles) * size**bundle))
        states = np.indices([size] * bundle).reshape(bundle, -1).T
        self.margins = np.eye(size)[states].reshape(len(states), -1) if bundle > 1 else np.eye(0)


class FamilyScores:
    """Of complete cases, in natural logarithms. Variables go by their numbers."""

    def __init__(
        self, cases: Cases, name: ScoreName, sample_size: float, checkpoint: Checkpoint
    ) -> None:
        self._codes, self._name, self._sample_size = cases.codes, name, sample_size
        self._cases, self._weights, self._checkpoint = cases, cases.weights, checkpoint
        self.sizes = [len(states) for states in cases.states.values()]
        self._penalty = math.log(max(cases.total, 1)) / 2 if name == "bic" else 0.0
        self._known: dict[tuple[int, Parents], tuple[float, Array]] = {}
        self._groups: list[tuple[_Group, _Group]] = []
        for size in set(self.sizes) - {1}:
            alike = np.flatnonzero(np.array(self.sizes) == size)
            bundle = max(1, int(math.log(_MOST_COMBINATIONS + 0.5, size)))
            step = bundle * max(1, _AT_ONCE // len(cases))
            for part in np.split(alike, range(step, len(alike), step)):
                single = _Group(cases, part, size, 1)
                self._groups.append(
                    (single, _Group(cases, part, size, bundle) if bundle > 1 else single)
                )
        most = max((len(single.codes) for single, _ in self._groups), default=1)
        self._tiled = None if cases.weights is None else np.tile(cases.weights, most)

    def of_fit(self) -> "FamilyScores":
        """The log-likelihoods of the same cases, with no penalty."""
        return FamilyScores(self._cases, "likelihood", 0, self._checkpoint)

    def around(self, child: int, parents: Parents) -> tuple[float, Array]:
        """The family's score, and its gain from adding or removing each variable as a parent."""
        if (child, parents) not in self._known:
            self._known[child, parents] = self._around(child, parents)
        return self._known[child, parents]

    def _around(self, child: int, parents: Parents) -> tuple[float, Array]:
        shape = [self.sizes[variable] for variable in (*parents, child)]
        width, entries = shape[-1], math.prod(shape)
        cells = cell_numbers([self._codes[variable] for variable in (*parents, child)], shape)
        counts = np.bincount(cells, self._weights, entries).reshape(shape)
        own = self._scores(counts.reshape(-1, width, 1, 1)).item()
        scores = np.full(len(self.sizes), -np.inf)
        for single, bundled in self._groups if width > 1 else ():
            self._checkpoint()
            if entries * single.size <= LARGEST_TABLE:
                group = bundled if entries * _MOST_COMBINATIONS <= 2 * len(cells) else single
                scores[group.variables] = self._with_each(cells, entries, width, group)
        for axis, parent in enumerate(parents):
            scores[parent] = self._scores(counts.sum(axis).reshape(-1, width, 1, 1)).item()
        scores[child] = -np.inf
        return own, scores - own

    def _with_each(self, cells: NDArray[np.intp], entries: int, width: int, group: _Group) -> Array:
        """The score with each of the group's variables as one more parent."""
        combinations = group.size**group.bundle
        step = max(1, 4 * LARGEST_TABLE // (entries * combinations))
        scores = []
        for start in range(0, len(group.codes), step):
            some = group.codes[start : start + step]
            across = len(some) * combinations
            joint = (some + (cells * across - start * combinations)).ravel()
            weights = None if self._tiled is None else self._tiled[: len(joint)]
            counts: NDArray[Any] = np.bincount(joint, weights, entries * across)
            if group.bundle > 1:
                counts = counts.reshape(-1, combinations) @ group.margins
            scores.append(self._scores(counts.reshape(entries // width, width, -1, group.size)))
        return np.concatenate(scores)[: len(group.variables)]

    def _scores(self, counts: NDArray[Any]) -> Array:
        """The axes are the old rows, the child's states, the candidates and their states."""
        old_rows, width, _, size = counts.shape
        rows, totals = old_rows * size, counts.sum(axis=1)
        if self._name == "bdeu":
            prior = self._sample_size / rows
            cell_terms, row_terms = _log_rising(prior / width, counts), _log_rising(prior, totals)
        else:
            cell_terms, row_terms = _times_log(counts), _times_log(totals)
        fit: Array = (cell_terms.sum(axis=(0, 1)) - row_terms.sum(axis=0)).sum(axis=1)
        fit -= self._penalty * rows * (width - 1)
        return fit


def _times_log(counts: NDArray[Any]) -> Array:
    terms: Array = counts * np.log(np.maximum(counts, 1e-300))
    return terms


def _log_rising(prior: float, counts: NDArray[Any]) -> Array:
    """ln Γ(prior + count) − ln Γ(prior). numpy has no ln Γ, but few counts are different."""
    terms = np.zeros(counts.shape)
    seen = counts > 0
    values, places = np.unique(counts[seen], return_inverse=True)
    logs = np.fromiter(map(math.lgamma, (values + prior).tolist()), float)
    terms[seen] = (logs - math.lgamma(prior))[places]
    return terms
