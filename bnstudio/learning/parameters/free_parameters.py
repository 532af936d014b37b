"""Which numbers of a network are learnt, from what prior and from where EM starts."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnstudio.inference.answers import normalised
from bnstudio.inference.batched.flat_tables import FlatTables
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.model import Array
from bnstudio.model.definitions.state_order import settled_presence

_SHARE_OF_UNIFORM = 0.1
"""Blended into a start, since EM is slow to leave a number that is near zero."""
_ABOUT_ONE = 0.99
_NEARLY_ZERO, _SHARE_OF_A_CASE = 1e-60, 1e-30
"""With the first in place of each zero, only a case that needs a zero counts over the second."""


def parameter_tables(compiled: Compiled) -> dict[str, list[int]]:
    """For each node that can be learnt, the variables that hold its sheet's rows, in order."""
    origins = [compiled.origin(variable) for variable in range(len(compiled.sizes))]
    holders: dict[str, list[int]] = {}
    firsts = [(o.first_row, v) for v, o in enumerate(origins) if o.first_row is not None]
    for _, variable in sorted(firsts):
        holders.setdefault(origins[variable].node, []).append(variable)
    return holders


class FreeParameters:
    """The `cells` of a compiled network, of which those in the `holders`' tables are free.

    A free cell that is now 0 stays so, until `release` finds that a case contradicts it.
    """

    def __init__(
        self,
        cells: FlatTables,
        holders: Mapping[str, Sequence[int]],
        hidden: Collection[int],
        options: LearningOptions,
    ) -> None:
        self._network, self._cells, self._holders = cells.compiled.network, cells, holders
        self.present = cells.joined()
        self.free = np.zeros(len(self.present), dtype=bool)
        self._zeros = self.present == 0
        for name, variables in holders.items():
            for variable in variables:
                self.free[cells.spans[variable]] = True
            if len(variables) > 1:
                self._fix_rows_without_effect(name)
        self._zeros &= self.free

        self._axes: dict[int, list[tuple[int, int]]] = {variable: [] for variable in hidden}
        """For each hidden node, the tables that hold it and its axis in each."""
        for variable in sorted(cells.variables):
            for axis, member in enumerate(cells.compiled.families[variable]):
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
        self._prior = self.free * (count if weight is None else weight * self.present)
        if weight:
            self._drop_prior_of_unfilled_rows()

    def best_for(self, counts: Array) -> Array:
        """The tables that suit these counts best: EM's maximisation step."""
        return self.scaled(counts + self._prior)

    def scaled(self, weights: Array) -> Array:
        """Each free row in proportion to `weights`, and the others as they are."""
        weights = np.where(self._zeros, 0, weights)
        empty = self.row_totals(weights) == 0
        rows = normalised(weights + (empty & ~self._zeros), self._row_starts, self._widths)
        return np.where(self.free, rows, self.present)

    def penalty(self, numbers: Array) -> float:
        """What the prior adds to the log-likelihood, in the value that EM climbs."""
        return log_likelihood(np.where(self._zeros, 0, self._prior), numbers)

    def on_trial(self, numbers: Array) -> Array:
        """The tables with next to 0 for each zero, under which to count cases for `release`."""
        return np.where(self._zeros, _NEARLY_ZERO, numbers)

    def release(self, counts: Array, least_weight: float) -> list[str]:
        """Frees the zeros without which some case is impossible, and returns their nodes."""
        contradicted = self._zeros & (counts > _SHARE_OF_A_CASE * least_weight)
        if not contradicted.any():
            return []
        self._zeros &= ~contradicted
        return [name for name in self._holders if self.rows(name, contradicted).any()]

    def idle(self, counts: Array, recorded: Array, least_weight: float) -> NDArray[np.bool_]:
        """The cells of the rows that no case records, and that less than one is expected in.

        A row is not idle if the cases use one of its zeros: they may be impossible without that.
        """
        thin = self.row_totals(counts) < _ABOUT_ONE * min(least_weight, 1)
        on_zeros = self.row_totals(np.where(self.present == 0, counts, 0))
        return np.asarray(thin & (recorded == 0) & (on_zeros == 0))

    def row_totals(self, counts: Array) -> Array:
        """For each cell, the cases behind its whole row."""
        return np.add.reduceat(counts, self._row_starts).repeat(self._widths)

    def rows(self, name: str, cells: NDArray[Any]) -> NDArray[Any]:
        """A node's part of an array over the cells, laid out as its sheet."""
        spans, variables = self._cells.spans, self._holders[name]
        parts = [cells[spans[variable]] for variable in variables]
        flat = parts[0] if len(parts) == 1 else np.concatenate(parts)
        return flat.reshape(-1, self._cells.shapes[variables[0]][-1])

    def start(self, number: int, seed: int) -> Array:
        """Tables near the present ones, for EM to start from.

        Those around a hidden node are random, or its states would never part: in start 0 only those
        that say nothing of it, and in later starts all of them.
        """
        rng = np.random.default_rng([seed, number])
        weights = self.present.copy()
        for variable in self.around_hidden:
            if number or self._is_blind(variable):
                table = self._cells.table(weights, variable)
                table[...] = rng.exponential(size=table.shape)
        return self.scaled(self._softened(self.scaled(weights)))

    def in_present_order(self, numbers: Array, counts: Array) -> tuple[Array, Array]:
        """Both arrays, with each hidden node's states in the order that suits the present tables.

        The cases fit every order equally well, but the states' names have a meaning.
        """
        cells, numbers, counts = self._cells, numbers.copy(), counts.copy()
        logs = np.log(self._softened(self.present))

        def by_state(array: Array, variable: int) -> list[Array]:
            return [np.moveaxis(cells.table(array, v), at, 0) for v, at in self._axes[variable]]

        def improved(variable: int) -> bool:
            """Makes the best exchange of two states, and returns whether there was one."""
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

    def _softened(self, numbers: Array) -> Array:
        return np.asarray(_SHARE_OF_UNIFORM * self._uniform + (1 - _SHARE_OF_UNIFORM) * numbers)

    def _is_blind(self, variable: int) -> bool:
        """Whether a present table is uniform, or the same in every state of a hidden parent."""
        table = self._cells.table(self.present, variable)
        family = self._cells.compiled.families[variable]
        axes = [at for at, one in enumerate(family) if one in self._axes or one == variable]
        return any(np.ptp(table, axis=at).max() < 1e-9 for at in axes)

    def _is_symmetric(self, variable: int) -> bool:
        """Whether a hidden node's states can change places, with no change in what EM climbs."""
        spans = [self._cells.spans[v] for v, _ in self._axes[variable]]
        return all(
            self.free[s].all() and not self._zeros[s].any() and not np.ptp(self._prior[s])
            for s in spans
        )

    def _drop_prior_of_unfilled_rows(self) -> None:
        """Such a row only counts as uniform, which is nobody's belief."""
        places = np.arange(len(self._prior))
        for name in self._holders:
            if not self._network.node(name).filled_in:
                self._prior[self.rows(name, places)[~self._network.sheet(name).filled]] = 0

    def _fix_rows_without_effect(self, name: str) -> None:
        """A cause that is off does nothing: that is what tells the causes from the leak.

        A parent with no effect in any state, as a new one has, is there to be learnt. It is off in
        the state whose name says so, if one does.
        """
        cells, no_effect = self._cells, self._network.sheet(name).remainder_state
        for variable in self._holders[name]:
            parents = cells.compiled.names(cells.compiled.families[variable][:-1])
            if no_effect is not None and parents:
                off = cells.table(self.present, variable)[:, no_effect] == 1
                if off.all():
                    parent = self._network.node(parents[0])
                    off = np.isin(parent.states, (settled_presence(parent) or ())[:1])
                    self._zeros[cells.spans[variable]] = False
                cells.table(self.free, variable)[off] = False


def log_likelihood(counts: Array, numbers: Array) -> float:
    used = counts > 0
    return float(counts[used] @ np.log(np.maximum(numbers[used], np.finfo(float).tiny)))
