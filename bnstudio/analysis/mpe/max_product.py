"""The best joint state of some variables, with the others summed out.

Sums must come before maxima. So each connected group of summed variables gets a plan of its own,
which leaves one factor over the maximised variables around it. One more plan maximises.
"""

from collections.abc import Collection, Iterator

import numpy as np

from bnstudio.graph.dag import groups_joined_by
from bnstudio.graph.ordering.search import HOPELESS_ENTRIES, search_order
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.arithmetic import (
    FLOATS,
    LOGARITHMS,
    MAXIMA,
    SMALLEST_TRUSTED,
    Arithmetic,
)
from bnstudio.inference.exact.execution import Execution
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.inference.exact.planner import Planner
from bnstudio.jobs import Job
from bnstudio.model import Array


class Maximiser:
    """Plans to maximise over the compiled targets. Raises `TooCostly` if they would not fit."""

    def __init__(self, compiled: Compiled, job: Job, memory_limit: float | None) -> None:
        planner = Planner(compiled, job, memory_limit)
        self._compiled, self._job, findings = compiled, job, compiled.known
        kept = _with_determined(compiled, {*compiled.targets, *findings}) - findings.keys()
        self._factor_set = _WithSums(planner, kept)
        self.scopes = self._factor_set.factors.scopes
        self._part = planner.part(self._factor_set, reverse=True)

    def log_evidence(self) -> float:
        """The logarithm of P(e). Raises `ImpossibleEvidence` if P(e) is 0."""
        run = self._part.solve(self._compiled, self._job, keep=False)
        return min(run.arithmetic.log(run.total), 0.0)

    def best(self) -> tuple[dict[int, int], float]:
        """The states, and the logarithm of their probability together with the evidence."""
        run = self._run()
        return _traced_back(run), run.total

    def best_with_each_state(self, variables: Collection[int]) -> tuple[dict[int, Array], float]:
        """The logarithm that `best` would give if each state held, and the one that it gives."""
        run = self._run()
        plan, sizes = run.plan, run.plan.sizes
        holder = {v: n for n in range(plan.factor_count) for v in plan.scopes[n] if v in variables}
        found, total = {}, run.total
        for tensor, value, gradient in run.reverse(set(holder.values()), self._job):
            layout = plan.layouts[tensor]
            logs = (value.ravel() + gradient.ravel()).reshape([sizes[v] for v in layout])
            for axis, variable in enumerate(layout):
                if holder.get(variable) == tensor:
                    found[variable] = logs.swapaxes(0, axis).reshape(sizes[variable], -1).max(1)
        return found, total

    def _run(self) -> Execution:
        run = self._part.run(MAXIMA, self._compiled, self._job, keep=True)
        # A sum that underflowed was below this bound, so it cannot be part of anything above it.
        if run.total < np.log(SMALLEST_TRUSTED) and self._factor_set.widen():
            del run
            return self._run()
        return run


class _WithSums(FactorSet):
    """The tables over `kept` variables alone, and then the result of each group's sum."""

    def __init__(self, planner: Planner, kept: set[int]) -> None:
        compiled, sums = planner.compiled, list(_sums(planner, kept))
        summed = {variable for part in sums for variable in part.factor_set.variables}
        tables = [variable for variable in compiled.relevant if variable not in summed]
        super().__init__(compiled, tables, compiled.known)
        scopes = [*self.factors.scopes, *(part.plan.scopes[part.plan.root] for part in sums)]
        self.factors = self.factors._replace(scopes=scopes, hidden=sorted(kept))
        self._sums, self._job = sums, planner.job
        self._summing = FLOATS
        self._results: dict[tuple[int, Arithmetic], Array] = {}

    def widen(self) -> bool:
        """Sum in logarithms from now on. Returns whether that is a change."""
        was, self._summing = self._summing, LOGARITHMS
        return bool(self._sums) and was is FLOATS

    def factor(self, number: int, compiled: Compiled, arithmetic: Arithmetic) -> Array:
        if number < len(self.variables):
            return super().factor(number, compiled, arithmetic)
        if arithmetic is MAXIMA:
            result = self.factor(number, compiled, self._summing)
            return MAXIMA.lift(result) if self._summing is FLOATS else result
        if (number, arithmetic) not in self._results:
            part = self._sums[number - len(self.variables)]
            run = part.run(arithmetic, compiled, self._job, keep=False)
            shape = [compiled.sizes[variable] for variable in self.factors.scopes[number]]
            self._results[number, arithmetic] = run.values[part.plan.root].reshape(shape)
        return self._results[number, arithmetic]


def _with_determined(compiled: Compiled, known: set[int]) -> set[int]:
    """`known`, and the pieces that are a function of them, as the links of a gate are.

    The sum over such a variable has one term, so it can be maximised, and joins no others.
    """
    if len(compiled.sizes) > len(compiled.network):
        for variable in compiled.parents_first(compiled.relevant):
            if (
                compiled.origin(variable).role == "piece"
                and known.issuperset(compiled.families[variable][:-1])
                and (np.count_nonzero(compiled.table(variable), axis=-1) == 1).all()
            ):
                known.add(variable)
    return known


def _sums(planner: Planner, kept: set[int]) -> Iterator[PlannedQuery]:
    """A plan for each connected group of the variables that are summed out."""
    compiled = planner.compiled
    relevant, findings = compiled.relevant, compiled.known
    hidden = set(relevant) - kept - findings.keys()
    if not hidden:
        return
    within = {v: hidden.intersection(compiled.families[v]) for v in relevant}
    group_of = groups_joined_by(within.values())
    tables: dict[int, list[int]] = {}
    for variable, members in within.items():
        if members:
            tables.setdefault(group_of[min(members)], []).append(variable)
    factors = compiled.factors([v for group in tables.values() for v in group], findings, kept)
    ordering = search_order(factors, HOPELESS_ENTRIES, job=planner.job)
    orders: dict[int, list[int]] = {group: [] for group in tables}
    for variable in ordering.order:
        orders[group_of[variable]].append(variable)
    for group, variables in tables.items():
        factor_set = FactorSet(compiled, variables, findings, kept)
        yield planner.part(factor_set, ordering._replace(order=orders[group]), reverse=False)


def _traced_back(run: Execution) -> dict[int, int]:
    """The best joint state, traced back from the last step. A tie goes to the first state."""
    plan, values, sizes = run.plan, run.values, run.plan.sizes
    states: dict[int, int] = {}
    for left, right, _, batch, _, inner, columns in reversed(plan.steps):
        if inner == 1:
            continue
        # The variables that this step maximised are the only ones with no state yet.
        at_left = at_right = 0
        unknown = []
        for variable in plan.layouts[left]:
            if variable in states:
                at_left = at_left * sizes[variable] + states[variable]
            else:
                unknown.append(variable)
        for variable in plan.layouts[right]:
            if variable in states:
                at_right = at_right * sizes[variable] + states[variable]
        layer, column = divmod(at_right, columns)
        a, b = values[left].reshape(-1, inner), values[right].reshape(batch, inner, columns)
        best = int((a[at_left] + b[layer, :, column]).argmax())
        for variable in reversed(unknown):
            best, states[variable] = divmod(best, sizes[variable])
    return states
