"""The tables of a question, stacked by shape so that one call serves all of a kind."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import ImpossibleEvidence
from bnstudio.graph.dag import groups_joined_by
from bnstudio.inference.answers import starts_of
from bnstudio.inference.approximate.forward import own_table
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.inference.solver import Result, Solver, SolverInput, final
from bnstudio.model import Array

MOST_ITERATIONS = 300
_MOST_CONDITIONED_RUNS = 256


class Stack(NamedTuple):
    logs: Array
    """An axis for each of the tables' variables, then one that runs over the tables."""
    cells: list[NDArray[np.intp]]
    """For each of those variables, where its states lie in a flat array: states by tables."""

    def along(self, axis: int, values: Array) -> Array:
        """`values`, which are states by tables, shaped to broadcast along `axis`."""
        shape = [1] * self.logs.ndim
        shape[axis], shape[-1] = values.shape
        return values.reshape(shape)

    def other_axes(self, axis: int) -> tuple[int, ...]:
        return tuple(other for other in range(len(self.cells)) if other != axis)


class FactorGraph:
    """The findings are sliced away. The free variables' states lie end to end in flat arrays."""

    def __init__(self, question: SolverInput) -> None:
        self._question = question
        compiled = question.compiled
        self.impossible = compiled.impossible
        self._known = known = compiled.known
        self.free = [variable for variable in compiled.relevant if variable not in known]
        self.sizes = np.array([compiled.sizes[variable] for variable in self.free], dtype=np.intp)
        *starts, self.length = starts_of(self.sizes.tolist())
        self.starts = np.array(starts, dtype=np.intp)
        self._start_of = dict(zip(self.free, starts))
        self.scopes: list[list[int]] = []
        self.log_constant = 0.0
        by_shape: dict[tuple[int, ...], tuple[list[Array], list[list[int]]]] = {}
        for variable in compiled.relevant:
            family, whole = own_table(compiled, variable)
            table = whole[(*[known.get(member, slice(None)) for member in family], ...)]
            if scope := [member for member in family if member not in known]:
                self.scopes.append(scope)
                tables, firsts = by_shape.setdefault(table.shape, ([], []))
                tables.append(table)
                firsts.append([self._start_of[member] for member in scope])
            else:
                self.log_constant += float(LOGARITHMS.lift(table))
        if self.log_constant == -math.inf:
            raise self.impossible()
        self.stacks = [
            Stack(
                LOGARITHMS.lift(np.stack(tables, axis=-1)),
                [np.arange(size)[:, None] + at for size, at in zip(shape, np.array(firsts).T)],
            )
            for shape, (tables, firsts) in by_shape.items()
        ]

    @property
    def has_loop(self) -> bool:
        """Whether the tables make more joins than a tree over each connected group would."""
        group_of = groups_joined_by(self.scopes)
        joins = sum(len(scope) - 1 for scope in self.scopes)
        return joins > len(group_of) - len(set(group_of.values()))

    def gather(self, per_axis: Sequence[Array]) -> Array:
        """Adds up, for each state, values that are laid out as the stacks' `cells` are."""
        if not per_axis:
            return np.zeros(0)
        cells = np.concatenate([at for stack in self.stacks for at in stack.cells], axis=None)
        return np.asarray(np.bincount(cells, np.concatenate(per_axis, axis=None), self.length))

    def softmax(self, logs: Array) -> tuple[Array, Array]:
        """Each variable's distribution from its log-weights, and the logarithm of their sum."""
        if not self.free:
            return logs, logs
        largest = np.maximum.reduceat(logs, self.starts)
        if largest.min() == -math.inf:
            raise self.impossible()
        weights = np.exp(logs - largest.repeat(self.sizes))
        sums = np.add.reduceat(weights, self.starts)
        return weights / sums.repeat(self.sizes), largest + np.log(sums)

    def result(
        self, beliefs: Array, log_evidence: float, iteration: int, converged: bool
    ) -> Result:
        question = self._question
        flat = np.zeros(question.starts[-1])
        for target, start, end in zip(question.targets, question.starts, question.starts[1:]):
            if target in self._known:
                flat[start + self._known[target]] = 1
            else:
                flat[start:end] = beliefs[self._start_of[target] :][: end - start]
        report = question.report(log_evidence, exact=False)
        report = report._replace(iterations=iteration, converged=converged)
        return Result(flat, report, progress=1 if converged else iteration / MOST_ITERATIONS)


def with_joints(marginals: Solver) -> Solver:
    """Gives joint distributions to a method that has only marginals, as P(A) P(B | A) …"""

    def solver(question: SolverInput) -> Iterator[Result]:
        if len(question.targets) < 2 or not question.joint:
            yield from marginals(question)
            return
        compiled, (first, *rest) = question.compiled, question.targets
        runs = math.prod(compiled.sizes[target] for target in question.targets[:-1])
        if runs > _MOST_CONDITIONED_RUNS:
            raise question.too_costly(
                f"This method would have to run {runs:,} times for a joint query over these "
                "targets. Ask about fewer at once, or use a sampler."
            )
        head = final(marginals(replace(question, joint=False)))
        table = np.zeros(question.starts[-1]).reshape(compiled.sizes[first], -1)
        converged = head.report.converged
        for state in np.flatnonzero(head.flat[: len(table)]).tolist():
            given = replace(question, compiled=compiled.observing({first: state}, rest))
            try:
                tail = final(solver(given))
            except ImpossibleEvidence:
                continue
            table[state] = head.flat[state] * tail.flat
            converged = converged and tail.report.converged
        if not table.any():
            raise compiled.impossible()
        yield Result(table.ravel() / table.sum(), head.report._replace(converged=converged))

    return solver
