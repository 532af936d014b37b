"""A whole table from its best row, its worst row and a weight for each parent."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.direction import checked_order, levels, rising
from bnstudio.model.gates import certain_rows, require_parents, require_room
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.rows import unfinished
from bnstudio.phrases import quoted


class Interpolation(NamedTuple):
    """A row's score is the weighted mean of its parents' levels, each from 0 at the parent's worst
    state to 1 at its best. The row is that share of `best`, and the rest of `worst`."""

    best: Array
    worst: Array
    weights: Mapping[str, float]
    """1 where not given."""
    orders: Mapping[str, Sequence[str]]
    """Each parent's states from worst to best. From low to high where not given."""

    def scores(self, network: Network, variable: str) -> Array:
        node = network.node(variable)
        require_parents(node, "Interpolation", {*self.weights, *self.orders})
        require_room(network, variable)
        weights = [self.weights.get(parent, 1) for parent in node.parents]
        if not (min(weights) >= 0 and 0 < sum(weights) < math.inf):
            raise InvalidNetwork(
                f"The weights of the parents of {quoted(variable)} must be 0 or more, and not all "
                "0. To turn a parent's effect round, reverse its order.",
                variable,
            )
        parts = [
            weight * levels(parent, checked_order(parent, self.orders.get(parent.name)))
            for weight, parent in zip(weights, map(network.node, node.parents))
        ]
        totals = functools.reduce(lambda so_far, more: np.add.outer(so_far, more).ravel(), parts)
        return np.asarray(totals / (totals.max() or 1))

    def rows_at(self, scores: Array) -> Array:
        shares = scores[..., None]
        mixed = shares * self.best + (1 - shares) * self.worst
        # Rounding gives 0.3 for 0.30000000000000004, but would harm a very small number.
        tidy = np.where((mixed > 1e-3) & (shares % 1 > 0), mixed.round(15), mixed)
        return np.asarray(tidy)


def interpolation_of(network: Network, variable: str) -> Interpolation:
    """Settings to start from. They give an interpolated table back."""
    node = network.node(variable)
    orders = {parent: rising(network.node(parent)) for parent in node.parents}
    height = levels(node, rising(node))
    top, bottom = certain_rows(np.array([height.argmax(), height.argmin()]), len(height))
    plain = Interpolation(top, bottom, dict.fromkeys(orders, 1.0), orders)
    if node.table is None:
        return plain
    table = network.table(variable)
    heights, effects = table @ height, {}
    for axis, (parent, order) in enumerate(orders.items()):
        low, high = (network.state_number(parent, order[end]) for end in (0, -1))
        effects[parent] = float(heights.take(high, axis).mean() - heights.take(low, axis).mean())
    if (largest := max(map(abs, effects.values()), default=0)) < 1e-12:
        return plain
    orders = {p: order[::-1] if effects[p] < -1e-12 else order for p, order in orders.items()}
    best, worst = (
        table[tuple(network.state_number(parent, order[end]) for parent, order in orders.items())]
        for end in (-1, 0)
    )
    if unfinished(np.array([best, worst])).any():
        return plain
    unit = min(abs(effect) for effect in effects.values() if abs(effect) > largest / 100)
    weights = {parent: round(abs(effect) / unit, 4) for parent, effect in effects.items()}
    return Interpolation(best, worst, weights, orders)
