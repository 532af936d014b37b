"""Which numbers of a network are learnt, from what prior and from where EM starts."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bnstudio.inference.answers import normalised
from bnstudio.inference.batched.flat_tables import FlatTables
from bnstudio.inference.compile.unfolding import Helper, Unfolded
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node

_SHARE_OF_UNIFORM = 0.1
"""Blended into a start, since EM can never leave a zero."""


class FreeParameters:
    """The `cells` of the `unfolded` network, of which those of the `chosen` nodes are free."""

    def __init__(
        self,
        network: Network,
        unfolded: Unfolded,
        cells: FlatTables,
        chosen: Collection[str],
        hidden: Collection[int],
        options: LearningOptions,
    ) -> None:
        self._network, self._cells = network, cells
        self._present = cells.joined()
        self._holders = _holders(network, unfolded)
        self.learnt = [name for name in chosen if network.numbers[name] in cells.slot_of]
        """Any other chosen node has no finding on or below it, so the cases say nothing of it."""
        self.free = np.zeros(len(self._present), dtype=bool)
        for name in self.learnt:
            for variable in self._holders[name]:
                self.free[cells.spans[variable]] = True
            if noisy := network.node(name).noisy:
                self._fix_rows_without_effect(noisy, self._holders[name])

        self._axes: dict[int, list[tuple[int, int]]] = {variable: [] for variable in hidden}
        """For each hidden node, the tables that hold it and its axis in each."""
        for variable in sorted(cells.variables):
            for axis, member in enumerate(cells.numbered.families[variable]):
                if member in self._axes:
                    self._axes[member].append((variable, axis))
        around = {variable for axes in self._axes.values() for variable, _ in axes}
        self.around_hidden = [v for v in sorted(around) if self.free[cells.spans[v]].any()]

        widths = [cells.shapes[variable][-1] for variable in cells.variables]
        rows = [(span.stop - span.start) // n for span, n in zip(cells.spans.values(), widths)]
        self._widths = np.repeat([*widths, 1], [*rows, 1])
        self._row_starts = self._widths.cumsum() - self._widths
        self._uniform = (1 / self._widths).repeat(self._widths)
        count, weight = 1.0 if options.prior is None else options.prior, options.table_weight
        self._prior = self.free * (count if weight is None else weight * self._present)

    def best_for(self, counts: Array) -> Array:
        """The maximisation step. A row with no cases and no prior becomes uniform."""
        return self.scaled(counts + self._prior)

    def scaled(self, weights: Array) -> Array:
        """Each free row in proportion to `weights`, and the others as they are."""
        empty = np.add.reduceat(weights, self._row_starts) == 0
        rows = normalised(weights + empty.repeat(self._widths), self._row_starts, self._widths)
        return np.where(self.free, rows, self._present)

    def penalty(self, numbers: Array) -> float:
        """What the prior adds to the log-likelihood, in the value that EM climbs."""
        return log_likelihood(self._prior, numbers)

    def start(self, number: int, seed: int) -> Array:
        """Near the present tables. Those around a hidden node are random, or its states would never
        part: in start 0 only those that say nothing of it, and in later starts all of them."""
        chance = np.random.default_rng([seed, number])
        weights = self._present.copy()
        for variable in self.around_hidden:
            if number or self._is_blind(variable):
                table = self._cells.table(weights, variable)
                table[...] = chance.exponential(size=table.shape)
        return self.scaled(self._softened(self.scaled(weights)))

    def in_present_order(self, numbers: Array, counts: Array) -> tuple[Array, Array]:
        """With each hidden node's states in the order that suits the present tables best.

        The cases fit every order equally well, but the states' names have a meaning.
        """
        cells, numbers, counts = self._cells, numbers.copy(), counts.copy()
        logs = np.log(self._softened(self._present))

        def by_state(array: Array, variable: int) -> list[Array]:
            return [np.moveaxis(cells.table(array, v), at, 0) for v, at in self._axes[variable]]

        def improved(variable: int) -> bool:
            """By the best exchange of two states."""
            pairs = zip(by_state(counts, variable), by_state(logs, variable))
            fit = np.sum(
                [a.reshape(len(a), -1) @ b.reshape(len(b), -1).T for a, b in pairs], axis=0
            )
            gains = fit + fit.T - fit.diagonal() - fit.diagonal()[:, None]
            if gains.max() <= 1e-9 * -fit.min():
                return False
            both = list(divmod(int(gains.argmax()), len(gains)))
            for table in by_state(numbers, variable) + by_state(counts, variable):
                table[both] = table[both[::-1]]
            return True

        movable = [variable for variable in self._axes if self._is_symmetric(variable)]
        while sum(map(improved, movable)):
            pass
        return numbers, counts

    def unnamed(self) -> list[str]:
        """The hidden nodes whose states nothing tells apart before learning."""
        return [
            self._network.variables[variable]
            for variable, axes in self._axes.items()
            if self._is_symmetric(variable)
            and all(self._is_blind(v) for v, _ in axes if v != variable)
        ]

    def node(self, name: str, numbers: Array) -> Node:
        """A learnt node, with its part of `numbers`."""
        node = self._network.node(name)
        *causes, last = (self._cells.table(numbers, variable) for variable in self._holders[name])
        if node.noisy:
            return replace(node, noisy=NoisyMax(causes, last, node.noisy.ranking))
        return replace(node, table=last, deterministic=False)

    def row_cases(self, name: str, counts: Array) -> Array:
        """How many cases stand behind each row of a learnt table, or of a node's parameters."""
        cells, holders = self._cells, self._holders[name]
        return np.concatenate([cells.table(counts, v).sum(axis=-1).ravel() for v in holders])

    def _softened(self, numbers: Array) -> Array:
        return np.asarray(_SHARE_OF_UNIFORM * self._uniform + (1 - _SHARE_OF_UNIFORM) * numbers)

    def _is_blind(self, variable: int) -> bool:
        """Whether a present table is uniform, or the same in every state of a hidden parent."""
        table, family = (
            self._cells.table(self._present, variable),
            self._cells.numbered.families[variable],
        )
        axes = [
            at for at, member in enumerate(family) if member in self._axes or member == variable
        ]
        return any(np.ptp(table, axis=at).max() < 1e-9 for at in axes)

    def _is_symmetric(self, variable: int) -> bool:
        """Whether a hidden node's states can change places, with no change in what EM climbs."""
        spans = [self._cells.spans[v] for v, _ in self._axes[variable]]
        noisy = self._network.nodes[variable].noisy
        return not noisy and all(self.free[s].all() and not np.ptp(self._prior[s]) for s in spans)

    def _fix_rows_without_effect(self, noisy: NoisyMax, causes: list[int]) -> None:
        """A cause that is off does nothing: that is what tells the causes from the leak."""
        for variable, rows in zip(causes, noisy.causes):
            off = (rows == noisy.no_effect).all(axis=1)
            if not off.all():
                self._cells.table(self.free, variable)[off] = False


def log_likelihood(counts: Array, numbers: Array) -> float:
    used = counts > 0
    return float(counts[used] @ np.log(np.maximum(numbers[used], np.finfo(float).tiny)))


def _holders(network: Network, unfolded: Unfolded) -> dict[str, list[int]]:
    """The variables that hold each node's numbers: itself, or else its causes and its leak."""
    number_of = {
        helper: unfolded.network.numbers[name] for name, helper in unfolded.helpers.items()
    }
    return {
        node.name: [
            *[number_of[Helper(node.name, "cause", parent)] for parent in node.parents],
            number_of[Helper(node.name, "leak")],
        ]
        if node.noisy
        else [number]
        for number, node in enumerate(network.nodes)
    }
