"""The strength of each arrow, from the tables alone."""

from collections.abc import Collection

import numpy as np

from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.noisy_max import NoisyMax
from bnstudio.model.problems import require_finished_rows
from bnstudio.progress import Checkpoint, carry_on


def strengths_of(
    network: Network, cut: Collection[str] = (), checkpoint: Checkpoint = carry_on
) -> dict[tuple[str, str], float]:
    """By parent and child, the strongest first. Arrows into the `cut` nodes are left out.

    A strength is the most probability that a change in the parent alone can move between the
    child's states: the largest total variation distance between two rows that differ only in it.
    """
    require_finished_rows(network)
    strengths = {}
    for node in network.nodes:
        for axis, parent in enumerate(() if node.name in cut else node.parents):
            if node.noisy:
                rows = _rows_with_others_weakest(node.noisy, axis)
            elif node.probabilities is None:
                rows = np.ones((1, 1))
            else:
                rows = np.moveaxis(node.probabilities, axis, 0)
            strengths[parent, node.name] = _largest_distance(rows, checkpoint)
    return dict(sorted(strengths.items(), key=lambda item: -round(item[1], 12)))


def _largest_distance(rows: Array, checkpoint: Checkpoint) -> float:
    largest = 0.0
    for state in range(1, len(rows)):
        checkpoint()
        largest = max(largest, float(np.abs(rows[:state] - rows[state]).sum(axis=-1).max()) / 2)
    return min(largest, 1.0)


def _rows_with_others_weakest(noisy: NoisyMax, axis: int) -> Array:
    """Any other cause at work can only mask this one."""
    weakest_first = list(reversed(noisy.ranking))
    at_most = np.cumsum(noisy.leak[weakest_first])
    for other, cause in enumerate(noisy.causes):
        rows = np.cumsum(cause[:, weakest_first], axis=1)
        at_most = at_most * (rows if other == axis else rows[rows.sum(axis=1).argmax()])
    return np.diff(at_most, axis=1, prepend=0)
