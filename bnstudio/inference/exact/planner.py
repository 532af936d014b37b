"""Chooses what to slice, what to prune and in which order to eliminate the rest.

A plan that would not fit in memory is refused before anything is allocated.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

from bnstudio.errors import TooCostly
from bnstudio.graph.ordering.buckets import Factors, Scope
from bnstudio.graph.ordering.greedy import Ordering
from bnstudio.graph.ordering.search import HOPELESS_ENTRIES, MOST_TRIES, search_order
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.plan import BYTES_PER_ENTRY, ContractionPlan
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.jobs import Job
from bnstudio.text import big_number, byte_size, names

# Work is counted in entries of the textbook's products.
_QUICK_ENTRIES = 5 * 10**7
"""Up to this, one plan for any evidence answers each click faster than planning again would."""
_ENTRIES_PER_PLANNED_VARIABLE = 20_000
_LARGEST_RECORDING = 600 * 10**6
_NEVER_A_RISK = 32 * 10**6
_SHARE_OF_FREE_MEMORY = 0.5


class Budget:
    """A limit in bytes; by default half of the memory that is free."""

    def __init__(self, limit: float | None = None) -> None:
        self._limit = limit

    @property
    def limit(self) -> int:
        if self._limit is None:
            import psutil

            self._limit = psutil.virtual_memory().available * _SHARE_OF_FREE_MEMORY
        return int(min(self._limit, 2**62))

    def allows(self, size: int) -> bool:
        return (self._limit is None and size < _NEVER_A_RISK) or size <= self.limit


class Planner:
    """Makes plans for a compiled network that fit in a memory limit."""

    def __init__(self, compiled: Compiled, job: Job, memory_limit: float | None = None) -> None:
        self.compiled, self.job = compiled, job
        self.budget = Budget(memory_limit)

    def part(
        self,
        factor_set: FactorSet,
        ordering: Ordering | None = None,
        *,
        reverse: bool,
        reusable: bool = False,
    ) -> PlannedQuery:
        """The factors with a plan for them. If it is `reusable`, its runs may be recorded."""
        plan = self.plan(factor_set.factors, ordering, reverse=reverse)
        # A recording keeps each value and derivative, and a transposed copy of both.
        recording = 4 * BYTES_PER_ENTRY * sum(plan.entries)
        record = reusable and recording < _LARGEST_RECORDING and self.budget.allows(2 * recording)
        return PlannedQuery(factor_set, plan, record=record)

    def plan(
        self, factors: Factors, ordering: Ordering | None, *, reverse: bool
    ) -> ContractionPlan:
        """A plan in the given order, or in the best found. It may be `TooCostly`."""
        ordering = ordering or search_order(factors, HOPELESS_ENTRIES, job=self.job)
        if not ordering.complete:
            size = ordering.entries * BYTES_PER_ENTRY // max(factors.sizes)
            raise self.refusal(ordering.widest, size)
        plan = ContractionPlan(factors, ordering.order)
        size = plan.peak_bytes(reverse=reverse)
        if not self.budget.allows(size):
            raise self.refusal(max(ordering.widest, plan.scopes[plan.root], key=len), size)
        return plan

    def refusal(self, widest: Scope, size: int) -> TooCostly:
        variables, limit = self.compiled.names(sorted(widest)), self.budget.limit
        entries = math.prod(self.compiled.sizes[variable] for variable in widest)
        return TooCostly(
            f"An exact answer is too costly: it needs at least {byte_size(size)} of memory, and "
            f"the limit is {byte_size(limit)}. Elimination reaches a table of "
            f"{len(variables)} variables and {big_number(entries)} numbers: {names(variables, 4)}.",
            entries,
            variables,
        )

    def parts_for_any_evidence(self) -> list[PlannedQuery]:
        """One plan that slices no finding away; or none, if that would be slow."""
        compiled = self.compiled
        general = FactorSet(compiled, compiled.relevant, compiled.certain, sibling_leaves=True)
        ordering = self.order(general, 4 * _QUICK_ENTRIES)
        if ordering.entries <= _QUICK_ENTRIES:
            with suppress(TooCostly):
                return [self.part(general, ordering, reverse=True, reusable=True)]
        return []

    def parts_for_marginals(
        self, variables: Sequence[int], *, reusable: bool
    ) -> list[PlannedQuery]:
        """Parts that between them cover `variables`, each with all of the findings sliced away.

        That is one plan or, if it is costly, a pruned plan for each group of childless variables.
        """
        sliced = FactorSet(self.compiled, variables, self.compiled.known, sibling_leaves=True)
        ordering = self.order(sliced, HOPELESS_ENTRIES)
        try:
            whole = self.part(sliced, ordering, reverse=True, reusable=reusable)
        except TooCostly:
            if pruned := self._pruned_parts(variables, 100 * HOPELESS_ENTRIES):
                return pruned
            raise
        if ordering.entries > _QUICK_ENTRIES:
            with suppress(TooCostly):
                return self._pruned_parts(variables, ordering.entries // 2) or [whole]
        return [whole]

    def order(self, factor_set: FactorSet, give_up_above: int, tries: int = MOST_TRIES) -> Ordering:
        return search_order(factor_set.factors, give_up_above, tries, self.job)

    def _pruned_parts(self, variables: Sequence[int], allowance: int) -> list[PlannedQuery] | None:
        """Halve the childless variables until each group is cheap, or `allowance` is spent."""
        compiled = self.compiled
        findings = compiled.known
        parents = {parent for v in variables for parent in compiled.families[v][:-1]}
        childless = [v for v in variables if v not in parents and v not in findings]
        if len(childless) < 2:
            return None
        # Every part holds the evidence's ancestors, so none can be cheaper than they are.
        shared = FactorSet(compiled, compiled.with_ancestors(findings), findings)
        core = self.order(shared, allowance, 3)
        parts, groups = [], _halves(childless)
        while groups:
            group = groups.pop()
            members = compiled.with_ancestors([*group, *findings])
            factor_set = FactorSet(compiled, members, findings, sibling_leaves=True)
            planning = _ENTRIES_PER_PLANNED_VARIABLE * len(members)
            cheap = 2 * (planning + core.entries)
            last = len(group) == 1 or not core.complete
            ordering = self.order(factor_set, HOPELESS_ENTRIES if last else cheap, 3)
            allowance -= planning + (ordering.entries if last or ordering.complete else 0)
            if allowance < 0:
                return None
            try:
                parts.append(self.part(factor_set, ordering, reverse=True))
            except TooCostly:
                if last:
                    raise
                groups += _halves(group)
        return parts


def _halves(items: list[int]) -> list[list[int]]:
    return [items[len(items) // 2 :], items[: len(items) // 2]]
