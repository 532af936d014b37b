"""Posteriors of a diagnostic network, whose many noisy symptoms would join all their causes.

A noisy node is no stronger than some state just when each cause's draw is no stronger. That is a
product with one term for each parent, so its chance is P(e) with those terms multiplied in, over
P(e). An unobserved leaf therefore needs no place in any plan.
"""

from collections.abc import Sequence

import numpy as np

from bnstudio.graph.ordering.search import HOPELESS_ENTRIES
from bnstudio.inference.answers import starts_of
from bnstudio.inference.compile.compiled import Findings, Numbered
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.marginals import PlannedMarginals
from bnstudio.inference.exact.perturbed_runs import PerturbedRuns
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.inference.exact.planner import Planner
from bnstudio.jobs import Job
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node

_ENTRIES_PER_PASS = 20_000
"""What the calls of one more pass cost, counted in entries of a product."""
_MOST_ENTRIES = 10**11
"""Past this the passes would take minutes."""


class PeeledMarginals:
    """The `leaves` come from passes of `core`, and the other targets from `rest`."""

    def __init__(
        self,
        targets: Sequence[int],
        leaves: dict[int, Node],
        core: PlannedQuery,
        rest: PlannedMarginals,
    ) -> None:
        self._targets, self._leaves, self._core, self._rest = targets, leaves, core, rest

    def suits(self, _: Findings) -> bool:
        """It holds the leaves' numbers, and takes little time to make again."""
        return False

    def compute(self, numbered: Numbered, findings: Findings, job: Job) -> tuple[Array, float]:
        others, log_evidence = self._rest.compute(numbered, findings, job)
        sizes = [numbered.sizes[target] for target in self._targets]
        flat = np.empty(sum(sizes))
        flat[np.repeat([target not in self._leaves for target in self._targets], sizes)] = others
        passes = PerturbedRuns(self._core, numbered, findings, job)
        for target, start, size in zip(self._targets, starts_of(sizes), sizes):
            if target in self._leaves:
                flat[start : start + size] = _posterior(self._leaves[target], numbered, passes)
        return flat, log_evidence


Planned = PlannedMarginals | PeeledMarginals


def plan_marginals(
    planner: Planner,
    folded: Network,
    targets: Sequence[int],
    variables: Sequence[int],
    findings: Findings,
    *,
    reusable: bool,
) -> Planned:
    """`folded` is the network before it was unfolded. Its noisy leaves go if that is cheaper."""
    numbered, wanted = planner.numbered, set(targets) if folded.noisy_nodes else ()
    leaves = {
        number: node
        for node in folded.noisy_nodes
        if (number := folded.numbers[node.name]) in wanted
        and number not in findings
        and not numbered.network.children(node.name)
    }
    if len(leaves) > 1:
        others = [target for target in targets if target not in leaves]
        parents = numbered.numbers({p for node in leaves.values() for p in node.parents})
        core = FactorSet(numbered, numbered.with_ancestors([*parents, *findings]), findings)
        ordering = planner.order(core, HOPELESS_ENTRIES)
        passes = sum(len(node.states) - 1 for node in leaves.values())
        price = passes * (ordering.entries + _ENTRIES_PER_PASS)
        whole = FactorSet(numbered, variables, findings, sibling_leaves=True)
        if price < _MOST_ENTRIES and not planner.order(whole, price, tries=1).complete:
            kept = numbered.with_ancestors([*others, *findings])
            parts = planner.parts_for_marginals(kept, findings, reusable=False)
            part = planner.part(core, ordering, reverse=False, reusable=True)
            rest = PlannedMarginals(numbered, others, parts)
            return PeeledMarginals(targets, leaves, part, rest)
    parts = planner.parts_for_marginals(variables, findings, reusable=reusable)
    return PlannedMarginals(numbered, targets, parts)


def _posterior(node: Node, numbered: Numbered, passes: PerturbedRuns) -> Array:
    assert node.noisy
    weakest_first, parents = list(node.noisy.ranking[::-1]), numbered.numbers(node.parents)

    def at_most(rows: Array) -> Array:
        running = rows[..., weakest_first].cumsum(axis=-1)
        return np.asarray(running / running[..., -1:])

    causes, cumulative = list(map(at_most, node.noisy.causes)), at_most(node.noisy.leak)
    for level in range(len(weakest_first) - 1):
        terms = {parent: cause[:, level] for parent, cause in zip(parents, causes)}
        cumulative[level] *= min(passes.share(passes.run(passes.weighted(terms))), 1)
    posterior = np.empty(len(weakest_first))
    posterior[weakest_first] = np.diff(np.maximum.accumulate(cumulative), prepend=0)
    return posterior
