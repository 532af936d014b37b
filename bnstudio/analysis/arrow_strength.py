"""The strength of each arrow, from the tables alone."""

import itertools
from collections.abc import Collection, Iterator

import numpy as np

from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.model.problems import not_filled_in, not_filled_in_notices, require_finished_rows


def strengths_of(
    network: Network, cut: Collection[str] = (), job: Job = UNWATCHED
) -> dict[tuple[str, str], float]:
    """By parent and child, the strongest first. Arrows into the `cut` nodes are left out.

    A strength is the most probability that a change in the parent alone can move between the
    child's states: the largest total variation distance between two rows that differ only in it.
    """
    require_finished_rows(network)
    strengths = {}
    for node in network.nodes:
        if node.name not in cut:
            for parent, rows in zip(node.parents, _rows_by_parent(node)):
                strengths[parent, node.name] = _largest_distance(rows, job)
    return dict(sorted(strengths.items(), key=lambda item: -round(item[1], 12)))


def strength_notices(network: Network, cut: Collection[str] = ()) -> tuple[str, ...]:
    blank = not_filled_in(network)
    return not_filled_in_notices(v for v in blank if network.parents(v) and v not in cut)


def _largest_distance(rows: Array, job: Job) -> float:
    largest = 0.0
    for state in range(1, len(rows)):
        job.check()
        largest = max(largest, float(np.abs(rows[:state] - rows[state]).sum(axis=-1).max()) / 2)
    return min(largest, 1.0)


def _rows_by_parent(node: Node) -> Iterator[Array]:
    """For each parent, the table with that parent's axis first."""
    if node.noisy:
        return _rows_with_others_weakest(node.noisy)
    if node.probabilities is None:
        return itertools.repeat(np.ones((1, 1)))
    return (np.moveaxis(node.probabilities, axis, 0) for axis in range(len(node.parents)))


def _rows_with_others_weakest(noisy: NoisyMax) -> Iterator[Array]:
    """Any other cause at work can only mask this one."""
    weakest_first = list(reversed(noisy.ranking))
    at_most = [np.cumsum(cause[:, weakest_first], axis=1) for cause in noisy.causes]
    weakest = [rows[rows.sum(axis=1).argmax()] for rows in at_most]
    before = np.cumprod([np.cumsum(noisy.leak[weakest_first]), *weakest[:-1]], axis=0)
    after = np.cumprod([np.ones(len(weakest_first)), *weakest[:0:-1]], axis=0)[::-1]
    for rows, others in zip(at_most, before * after):
        yield np.diff(rows * others, axis=1, prepend=0)
