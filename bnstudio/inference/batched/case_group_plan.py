"""One plan for a group of cases, run on many of them at once.

A variable that every case of the group has observed is sliced away, each case taking its own slice.
So is a childless one, whose table drops out of a case that lacks it. The rest are *open*: the plan
sums over them, and a finding on one is a factor of 0s and a 1.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.graph.ordering.search import search_order
from bnstudio.inference.batched.case_vectors import (
    BUNDLED_FLOATS,
    BUNDLED_LOGARITHMS,
    bundled,
    unbundled,
)
from bnstudio.inference.batched.flat_tables import FlatTables, Indices
from bnstudio.inference.exact.arithmetic import SMALLEST_TRUSTED, Arithmetic, log_sum
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.plan import BYTES_PER_ENTRY
from bnstudio.inference.exact.planner import Planner
from bnstudio.jobs import Job
from bnstudio.model import MISSING, Array, Codes

_CHUNK_BYTES = 64 * 2**20
_LARGEST_CHUNK = 4096


class Tables(NamedTuple):
    """The numbers in the `FlatTables`."""

    floats: Array
    logs: Array


class Tally(NamedTuple):
    """Where to add each cell's expected count, and how many times each case counts."""

    counts: Array
    weights: Array


class CaseGroupPlan:
    """A plan for cases with findings on `seen` variables only, and on all the `always` ones.

    With a `target` it gives that variable's posterior; without one it can count.
    """

    def __init__(
        self,
        cells: FlatTables,
        seen: Collection[int],
        always: Collection[int],
        target: int | None,
        give_up_above: float,
        job: Job,
    ) -> None:
        compiled, families = cells.compiled, cells.compiled.families
        kept = set() if target is None else {target}
        variables = compiled.with_ancestors([*seen, *kept])
        parents = {parent for variable in variables for parent in families[variable][:-1]}
        opened = parents.difference(always) | kept
        self._cells, self._job, self._opened = cells, job, opened
        self._planned = [v for v in variables if not opened.isdisjoint(families[v])]
        self.found = sorted(opened.intersection(seen))
        self._settled = self._slots([v for v in variables if opened.isdisjoint(families[v])])
        self._open = self._slots(opened)
        self._leaves = self._slots([v for v in variables if v not in opened and v not in always])
        self._in_logs = False

        # The tables that hold an open variable, and then a factor for each one with findings.
        tables = compiled.factors(self._planned, dict.fromkeys(cells.slot_of.keys() - opened, 0))
        scopes = [*tables.scopes, *[(variable,) for variable in self.found]]
        factors = tables._replace(scopes=scopes, hidden=sorted(opened - kept))
        ordering = search_order(factors, give_up_above, job=job)
        self.plan = Planner(compiled, job).plan(factors, ordering, reverse=target is None)
        each = self.plan.peak_bytes(reverse=True) + 2 * BYTES_PER_ENTRY * len(cells.variables)
        self.chunk = min(max(_CHUNK_BYTES // max(each, 1), 1), _LARGEST_CHUNK)
        """How many cases to run at once."""

    def solve(self, tables: Tables, codes: Codes, tally: Tally | None) -> tuple[Array, Array]:
        """Each case's log-likelihood, and the target's posterior with a column for each case.

        An impossible case has minus infinity and zeros, and adds nothing to the `tally`.
        """
        states = np.maximum(codes, 0)
        states[self._open] = 0
        picked = self._cells.picked(states)
        lacking = codes[self._leaves] == MISSING
        picked[self._leaves] = np.where(lacking, self._cells.spare, picked[self._leaves])
        settled = picked[self._settled]
        logs: Array = tables.logs.take(settled).sum(axis=0)
        posteriors = np.zeros((self.plan.entries[self.plan.root], len(logs)))

        waiting = np.flatnonzero(logs > -np.inf) if self._planned else np.arange(0)
        tries = [BUNDLED_LOGARITHMS] if self._in_logs else [BUNDLED_FLOATS, BUNDLED_LOGARITHMS]
        for arithmetic in tries:
            if not len(waiting):
                break
            some = slice(None) if len(waiting) == len(logs) else waiting
            share = tally and Tally(tally.counts, tally.weights[some])
            totals, posteriors[:, some] = self._run(
                arithmetic, tables, codes[:, some], picked[:, some], share
            )
            if arithmetic is BUNDLED_FLOATS:
                # Floats cannot tell a tiny total from an impossible case.
                done = totals > -np.inf
                logs[waiting[done]] += totals[done]
                waiting = waiting[~done]
            else:
                logs[some] += totals
                tiny = (totals > -np.inf) & (totals < np.log(SMALLEST_TRUSTED))
                self._in_logs = 2 * int(tiny.sum()) > len(logs)
        if tally:
            weights = np.where(logs > -np.inf, tally.weights, 0)
            np.add.at(tally.counts, settled.ravel(), np.tile(weights, len(settled)))
        return logs, posteriors

    def _run(
        self,
        arithmetic: Arithmetic,
        tables: Tables,
        codes: Codes,
        picked: Indices,
        tally: Tally | None,
    ) -> tuple[Array, Array]:
        """The plan's part of `solve`. A case that is too unlikely for floats seems impossible."""
        in_logs = arithmetic is BUNDLED_LOGARITHMS
        run = Execution(self.plan, arithmetic, record=False)
        factors = self._factors(run, tables.logs if in_logs else tables.floats, codes, picked)
        run.forward(factors, keep=tally is not None, job=self._job)
        root = unbundled(run.values[self.plan.root].reshape(-1))
        root = np.broadcast_to(root, (len(root), codes.shape[1]))
        if in_logs:
            logs = log_sum(root, axis=0)
            totals, scale = np.where(logs > -np.inf, logs, 0), np.ones(len(logs))
        else:
            totals = root.sum(axis=0)
            totals[totals <= SMALLEST_TRUSTED] = 0
            logs = BUNDLED_LOGARITHMS.lift(totals)
            scale = np.divide(1, totals, out=np.zeros(len(totals)), where=totals > 0)
        if tally:
            self._count(run, codes, picked, totals, Tally(tally.counts, tally.weights * scale))
        return logs, arithmetic.weigh(root, arithmetic.lift(np.ones(1)), totals) * scale

    def _factors(
        self, run: Execution, numbers: Array, codes: Codes, picked: Indices
    ) -> Iterator[Array]:
        for factor in range(len(self._planned)):
            taken = numbers.take(self._cells_of(factor, picked), mode="clip")
            yield run.as_made(factor, bundled(taken))
        for variable in self.found:
            code = codes[self._cells.slot_of[variable]]
            states = np.arange(self.plan.sizes[variable], dtype=code.dtype)[:, None]
            allowed = (code == states) | (code == MISSING)
            yield bundled(run.arithmetic.lift(allowed.astype(np.float64)))

    def _count(
        self, run: Execution, codes: Codes, picked: Indices, totals: Array, tally: Tally
    ) -> None:
        informed = self._informed(codes)
        for factor, value, gradient in run.reverse(range(len(self._planned)), self._job):
            weights = tally.weights * informed[self._cells.slot_of[self._planned[factor]]]
            joint = run.arithmetic.weigh(unbundled(value), unbundled(gradient), totals)
            joint, cells = joint.reshape(value.size, -1), self._cells_of(factor, picked).ravel()
            if len(cells) == value.size and joint.shape[1] > 1:
                tally.counts[cells] += joint @ weights
            else:
                np.minimum(cells, self._cells.spare, out=cells)
                np.add.at(tally.counts, cells, (joint * weights).ravel())

    def _informed(self, codes: Codes) -> NDArray[np.bool_]:
        """Whether a case has a finding on or below a variable. If not, it says nothing of it."""
        informed: NDArray[np.bool_] = codes != MISSING
        for parent, child in self._arrows_upward:
            informed[parent] |= informed[child]
        return informed

    def _cells_of(self, factor: int, picked: Indices) -> Indices:
        """A factor's cells, in the plan's layout, with a last axis for the cases if they differ."""
        variable, offsets = self._planned[factor], self._offsets[factor]
        own = picked[self._cells.slot_of[variable]]
        unsliced = offsets.ndim > len(self._cells.shapes[variable])
        cells: Indices = np.add(offsets, own[:1] if unsliced else own, order="C")
        return cells

    @cached_property
    def _offsets(self) -> list[Indices]:
        layouts = zip(self._planned, self.plan.layouts)
        return [self._cells.offsets(variable, layout)[..., None] for variable, layout in layouts]

    @cached_property
    def _arrows_upward(self) -> list[tuple[int, int]]:
        compiled, slot_of = self._cells.compiled, self._cells.slot_of
        return [
            (slot_of[parent], slot_of[child])
            for child in reversed(compiled.parents_first(self._planned))
            for parent in compiled.families[child][:-1]
            if parent in self._opened
        ]

    def _slots(self, variables: Collection[int]) -> Indices:
        return np.array([self._cells.slot_of[variable] for variable in variables], dtype=np.intp)
