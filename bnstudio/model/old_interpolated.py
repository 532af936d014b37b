"""A whole table from its best row, its worst row and a weight for each parent."""

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.model.old_gate import certain_rows, require_parents, require_room
from bnstudio.model.old_order import checked_order, levels, rising
from bnstudio.model.rows import unfinished
from bnstudio.text import quoted

_ROWS_COMPARED = 1000


class Interpolation(NamedTuple):
    """A row's score is the weighted mean of its parents' levels, each from 0 at the parent's worst
    state to 1 at its best. The row is that share of `best`, and the rest of `worst`."""

    best: Array
    worst: Array
    weights: Mapping[str, float]
    """1 where not given."""
    orders: Mapping[str, Sequence[str]]
    """Each parent's states from worst to best. From low to high where not given."""
    slide_along: Sequence[int] = ()
    """The node's state numbers in order, if the chances are to move through the states between."""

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
        if self.slide_along:
            mixed = np.where(shares % 1 > 0, self._slid(shares), mixed)
        # Rounding gives 0.3 for 0.30000000000000004, but would harm a very small number.
        tidy = np.where((mixed > 1e-3) & (shares % 1 > 0), mixed.round(15), mixed)
        return np.asarray(tidy)

    def _slid(self, shares: Array) -> Array:
        """Each quantile moves from its state in the worst row towards its state in the best. One
        that stops between two states is shared between them."""
        order = list(self.slide_along)
        places = np.argsort(order)
        ends = [row[order].cumsum() / row.sum() for row in (self.worst, self.best)]
        rows = np.zeros((*shares.shape[:-1], len(order)))
        for low, high in itertools.pairwise(np.unique([0, *ends[0], *ends[1]])):
            start, end = (min(int(np.searchsorted(e, high)), len(order) - 1) for e in ends)
            distances = np.abs(start + shares * (end - start) - places)
            rows += (high - low) * np.maximum(1 - distances, 0)
        return rows


def sliding_order(node: Node) -> list[int]:
    return [node.state_numbers[state] for state in rising(node)]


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
    found = Interpolation(best, worst, weights, orders)
    slid = found._replace(slide_along=sliding_order(node))
    scores, rows = (
        found.scores(network, variable)[:_ROWS_COMPARED],
        network.rows(variable)[:_ROWS_COMPARED],
    )
    misses = [np.abs(each.rows_at(scores) - rows).max() for each in (found, slid)]
    return slid if misses[1] < 1e-4 < misses[0] else found
