"""Posteriors of a diagnostic network, whose many noisy symptoms would join all their causes.

A noisy node is no stronger than some state just when each cause's draw is no stronger. That is a
product with one term for each parent, so its chance is P(e) with those terms multiplied in, over
P(e). An unobserved leaf therefore needs no place in any plan.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.graph.ordering.search import HOPELESS_ENTRIES
from bnstudio.inference.answers import starts_of
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.exact.factor_set import FactorSet
from bnstudio.inference.exact.marginals import PlannedMarginals
from bnstudio.inference.exact.perturbed_runs import PerturbedRuns
from bnstudio.inference.exact.planned_query import PlannedQuery
from bnstudio.inference.exact.planner import Planner
from bnstudio.jobs import Job
from bnstudio.model import Array
from bnstudio.model.definitions.noisy_max import NoisyMax

_ENTRIES_PER_PASS = 20_000
"""What the calls of one more pass cost, counted in entries of a product."""
_MOST_ENTRIES = 10**11
"""Past this the passes would take minutes."""


class PeeledMarginals(NamedTuple):
    """The targets' posteriors: the `leaves`' from runs of `core`, and the others' from `rest`."""

    targets: Sequence[int]
    leaves: dict[int, NoisyMax]
    core: PlannedQuery
    rest: PlannedMarginals

    def suits(self, _: Compiled) -> bool:
        """False: it holds the leaves' numbers, and is quick to make again."""
        return False

    def compute(self, compiled: Compiled, job: Job) -> tuple[Array, float]:
        others, log_evidence = self.rest.compute(compiled, job)
        sizes = [compiled.sizes[target] for target in self.targets]
        flat = np.empty(sum(sizes))
        flat[np.repeat([target not in self.leaves for target in self.targets], sizes)] = others
        passes = PerturbedRuns(self.core, compiled, job)
        for target, start, size in zip(self.targets, starts_of(sizes), sizes):
            if target in self.leaves:
                parents = _parents(compiled, target)
                flat[start : start + size] = _posterior(self.leaves[target], parents, passes)
        return flat, log_evidence


Planned = PlannedMarginals | PeeledMarginals


def plan_marginals(planner: Planner, *, reusable: bool) -> Planned:
    """A plan for the targets' posteriors, which leaves out the noisy leaves if that is cheaper."""
    compiled = planner.compiled
    targets, variables, findings = compiled.targets, compiled.relevant, compiled.known
    leaves = noisy_leaves(compiled)
    if len(leaves) > 1:
        others = [target for target in targets if target not in leaves]
        parents = {parent for leaf in leaves for parent in _parents(compiled, leaf)}
        core = FactorSet(compiled, compiled.with_ancestors([*parents, *findings]), findings)
        ordering = planner.order(core, HOPELESS_ENTRIES)
        passes = sum(compiled.sizes[leaf] - 1 for leaf in leaves)
        price = passes * (ordering.entries + _ENTRIES_PER_PASS)
        whole = FactorSet(compiled, variables, findings, sibling_leaves=True)
        if price < _MOST_ENTRIES and not planner.order(whole, price, tries=1).complete:
            kept = compiled.with_ancestors([*others, *findings])
            parts = planner.parts_for_marginals(kept, reusable=False)
            part = planner.part(core, ordering, reverse=False, reusable=True)
            rest = PlannedMarginals(compiled, others, parts)
            return PeeledMarginals(targets, leaves, part, rest)
    general = planner.parts_for_any_evidence() if reusable else []
    parts = general or planner.parts_for_marginals(variables, reusable=reusable)
    return PlannedMarginals(compiled, targets, parts)


def noisy_leaves(compiled: Compiled) -> dict[int, NoisyMax]:
    """The noisy targets that have no child, and on which nothing is given."""
    network = compiled.network
    wanted = set(compiled.targets) - compiled.known.keys() if network.compact_nodes else ()
    return {
        number: node.definition
        for node in network.compact_nodes
        if isinstance(node.definition, NoisyMax)
        and (number := network.numbers[node.name]) in wanted
        and not compiled.dag.children[node.name]
    }


def _parents(compiled: Compiled, variable: int) -> list[int]:
    """A node's own parents, even if it was split."""
    return compiled.numbers(compiled.network.nodes[variable].parents)


def _posterior(noisy: NoisyMax, parents: list[int], passes: PerturbedRuns) -> Array:
    weakest_first = list(noisy.ranking[::-1])
    running = (rows[..., weakest_first].cumsum(axis=-1) for rows in noisy.draws)
    *causes, cumulative = (at_most / at_most[..., -1:] for at_most in running)
    for level in range(len(weakest_first) - 1):
        terms = {parent: cause[:, level] for parent, cause in zip(parents, causes)}
        cumulative[level] *= passes.share(passes.run(passes.weighted(terms)))
    posterior = np.empty(len(weakest_first))
    posterior[weakest_first] = np.diff(np.maximum.accumulate(cumulative), prepend=0)
    return posterior
