"""Exact inference on many cases: which of them share a plan, and in what chunks they run."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.errors import TooCostly
from bnstudio.graph.ordering.search import HOPELESS_ENTRIES
from bnstudio.inference.batched.case_group_plan import CaseGroupPlan, Tables, Tally
from bnstudio.inference.batched.flat_tables import FlatTables, Indices
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model import MISSING, Array, Cases, Codes

# Work is counted in entries of a plan's tensors.
_WORK_OF_A_STEP = 4_000
_WORK_OF_PLANNING_A_STEP = 8_000
_STEPS_BESIDE_THE_PLAN = 20
_GROUP_SIZES = (1, 2, 4, 8, 32, 128)
_SHARE_OF_A_HUB = 0.2
_MOST_STEPS_KEPT = 300_000
"""Some 200 MB of plans."""


class Chunk(NamedTuple):
    cases: Indices
    log_likelihoods: Array
    """Minus infinity for a case that is impossible."""
    posteriors: Array
    """The target's, with a column for each case. An impossible case has zeros."""


class BatchInference:
    """Plans for many cases of the network's own variables. A column for `target` is unused.

    One plan for all the cases must sum over whatever any of them lacks. Where that is costly, small
    groups get a plan each, since their findings cut the network into pieces.
    """

    def __init__(
        self,
        compiled: Compiled,
        cases: Cases,
        target: int | None = None,
        job: Job = UNWATCHED,
    ) -> None:
        self._cases, self._target, self._job = cases, target, job
        self._columns = np.array(compiled.numbers(cases.variables), dtype=np.intp)
        ever = cases.codes.max(axis=1, initial=MISSING) > MISSING
        self._used = np.flatnonzero(ever & (self._columns != target))
        self.observed: list[int] = self._columns[self._used].tolist()
        wanted = self.observed if target is None else [*self.observed, target]
        self.cells = FlatTables(compiled, compiled.with_ancestors(wanted))
        self._slots = [self.cells.slot_of[variable] for variable in self.observed]
        self._kept: dict[int, CaseGroupPlan] = {}
        self._steps_kept = 0

        whole = np.ones(len(cases), dtype=bool)
        parents = {p for v in self.cells.variables for p in compiled.families[v][:-1]}
        for column, variable in zip(self._used, self.observed):
            if variable in parents:
                whole &= cases.codes[column] != MISSING
        self.needs_inference = not (whole.all() and parents.issubset(self.observed))
        """Whether any case lacks a variable that has children."""
        self._groups: list[Indices] = []
        for kind in (np.flatnonzero(whole), np.flatnonzero(~whole)):
            if len(kind):
                self._divide(kind)

    def chunks(self, numbers: Array, counts: Array | None = None) -> Iterator[Chunk]:
        """The cases' results under the tables in `numbers`. It adds expected counts to `counts`."""
        tables, weights = Tables(numbers, LOGARITHMS.lift(numbers)), self._cases.weights
        for number, group in enumerate(self._groups):
            for batch, members in self._batches(number, group):
                for chunk in np.array_split(members, math.ceil(len(members) / batch.chunk)):
                    self._job.check()
                    times = np.ones(len(chunk)) if weights is None else weights[chunk]
                    tally = None if counts is None else Tally(counts, times)
                    yield Chunk(chunk, *batch.solve(tables, self._codes(chunk), tally))

    def _divide(self, cases: Indices) -> None:
        """Groups the cases at the size that looks cheapest, judging by one group of each size."""
        least, size, whole = math.inf, 1, None
        # With nothing to sum over, smaller groups would gain nothing.
        sizes = _GROUP_SIZES if self.needs_inference or self._target is not None else ()
        for trial in [*[n for n in sizes if n < len(cases)], len(cases)]:
            spread = cases[np.arange(trial) * len(cases) // trial]
            try:
                batch = self._batch(spread, min(100 * least, HOPELESS_ENTRIES))
            except TooCostly:
                break
            entries = sum(batch.plan.entries)
            if entries > 2 * least:
                # A larger group leaves more open, so it can only be dearer still.
                break
            steps = len(batch.plan.steps) + _STEPS_BESIDE_THE_PLAN
            each = _WORK_OF_A_STEP / min(batch.chunk, trial) + _WORK_OF_PLANNING_A_STEP / trial
            if (work := entries + steps * each) < least:
                least, size = work, trial
            if trial == len(cases):
                whole = batch
        if whole and (has_hub := self._have_hub(cases, whole)) is not None:
            self._divide(cases[has_hub])
            self._divide(cases[~has_hub])
            return
        if whole and size == len(cases):
            self._kept[len(self._groups)] = whole
        self._groups += [cases[at : at + size] for at in range(0, len(cases), size)]

    def _have_hub(self, cases: Indices, batch: CaseGroupPlan) -> NDArray[np.bool_] | None:
        """Which cases observe the variable that weighs most, if they deserve their own plan."""
        plan = batch.plan
        saved = dict.fromkeys(batch.found, 0)
        for scope, entries in zip(plan.scopes, plan.entries):
            for variable in saved.keys() & scope:
                saved[variable] += entries - entries // plan.sizes[variable]
        if not saved:
            return None
        hub = max(saved, key=saved.__getitem__)
        have: NDArray[np.bool_] = self._cases.codes[self._columns == hub][0][cases] != MISSING
        steps = len(plan.steps) + _STEPS_BESIDE_THE_PLAN
        planning = len(_GROUP_SIZES) * _WORK_OF_PLANNING_A_STEP * steps
        worthwhile = saved[hub] > _SHARE_OF_A_HUB * sum(plan.entries)
        return have if worthwhile and saved[hub] * have.sum() > 2 * planning else None

    def _batches(self, number: int, group: Indices) -> Iterable[tuple[CaseGroupPlan, Indices]]:
        """The group's batch; or, if that would not fit in memory, one for each of its cases."""
        try:
            batch = self._kept.get(number) or self._batch(group)
        except TooCostly:
            return ((self._alone(case), case) for case in group[:, None])
        if self._target is None and number not in self._kept:
            self._steps_kept += len(batch.plan.steps)
            if self._steps_kept < _MOST_STEPS_KEPT:
                self._kept[number] = batch
        return [(batch, group)]

    def _alone(self, case: Indices) -> CaseGroupPlan:
        try:
            return self._batch(case)
        except TooCostly as error:
            message = f"The case in row {self._cases.row_numbers[case[0]]:,}: {error}"
            raise TooCostly(message, error.entries, error.variables) from None

    def _batch(self, group: Indices, give_up_above: float = HOPELESS_ENTRIES) -> CaseGroupPlan:
        self._job.check()
        codes = self._cases.codes.take(group, axis=1)
        seen, always = (
            set(self._columns[self._used[extreme[self._used] > MISSING]].tolist())
            for extreme in (codes.max(axis=1), codes.min(axis=1))
        )
        return CaseGroupPlan(self.cells, seen, always, self._target, give_up_above, self._job)

    def _codes(self, chunk: Indices) -> Codes:
        """The chunk's codes, with a row for each variable of `cells`."""
        given = self._cases.codes
        codes = np.full((len(self.cells.variables), len(chunk)), MISSING, dtype=given.dtype)
        codes[self._slots] = given.take(chunk, axis=1)[self._used]
        return codes
