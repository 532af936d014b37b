"""The best states of a noisy-MAX node and its many parents, without building its table.

Take the node's table away. If its parents are then unconnected, the rest of the network just gives
each parent's states a weight, and one sweep over the causes finds the best combination. Where a few
variables connect the parents, each of their combinations is tried in turn.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from bnstudio.analysis.mpe.max_product import Maximiser
from bnstudio.errors import TooCostly
from bnstudio.graph.dag import groups_joined_by
from bnstudio.graph.ordering.buckets import Scope
from bnstudio.inference.compile.compiled import Compiled, Findings
from bnstudio.inference.compile.compiler import compile_network, separated_nodes
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.jobs import Job
from bnstudio.model import Array, Conditions, Network, Node
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.text import quoted

MOST_EXPANDED = 2**16
"""A family with more joint states than this is wide."""
_MOST_COMBINATIONS = 256
_MOST_RIVALS = 200_000


def settled_families(compiled: Compiled, job: Job, memory_limit: float | None) -> Findings:
    """States that a best joint state of the targets gives to the wide families.

    It is empty where there is no such family, or where the parents are too closely connected.
    """
    network, conditions = compiled.network, compiled.conditions
    separated = separated_nodes(network, conditions.evidence)
    joining = [node for node in network.compact_nodes if node.name not in separated]
    chosen = set(compiled.targets)
    wide = [node for node in joining if _is_wide(network, node, conditions, chosen)]
    if not wide:
        return {}
    families = [compiled.numbers([*node.parents, node.name]) for node in wide]
    without_tables = network.with_nodes(*(Node(node.name, node.states) for node in wide))
    detached = compile_network(without_tables, conditions, targets=compiled.names(compiled.targets))
    scopes, sizes = Maximiser(detached, job, memory_limit).scopes, detached.sizes
    members = [v for family in families for v in family if v not in detached.known]
    if (cutset := _cutset(scopes, members, sizes)) is None:
        return {}

    best_score, best = -math.inf, dict[int, int]()
    for states in itertools.product(*(range(sizes[v]) for v in cutset)):
        tried = dict(zip(cutset, states))
        supposed = detached.observing(tried)
        maximiser = Maximiser(supposed, job, memory_limit)
        weights, total = maximiser.best_with_each_state(set(members) - tried.keys())
        if (score := total) == -math.inf:
            continue
        for node, family in zip(wide, families):
            *of_parents, own = (
                weights[v] - total
                if v in weights
                else LOGARITHMS.lift(compiled.indicator(v, supposed.known[v]))
                for v in family
            )
            gain, found = _best_family(node, of_parents, own, job)
            score += gain
            tried.update(zip(family, found))
        if score > best_score:
            best_score, best = score, tried
    if not best:
        raise compiled.impossible()
    return {variable: state for variable, state in best.items() if variable < len(network)}


def _is_wide(network: Network, node: Node, conditions: Conditions, chosen: set[int]) -> bool:
    family = (*node.parents, node.name)
    free = [v for v in family if v not in conditions.evidence and v not in conditions.interventions]
    return (
        isinstance(node.definition, NoisyMax)
        and node.name not in conditions.interventions
        and all(network.numbers[name] in chosen for name in free)
        and math.prod(len(network.states(name)) for name in free) > MOST_EXPANDED
    )


def _cutset(scopes: Sequence[Scope], members: list[int], sizes: Sequence[int]) -> list[int] | None:
    """A few variables without which no two of `members` are connected."""
    cut: list[int] = []
    while math.prod(sizes[v] for v in cut) <= _MOST_COMBINATIONS:
        left = [[v for v in scope if v not in cut] for scope in scopes]
        group_of = groups_joined_by(left)
        held = Counter(group_of[v] for v in members if v not in cut)
        shared = Counter(v for scope in left for v in scope if held[group_of[v]] > 1)
        if not shared:
            return cut
        repeats = Counter(members)
        cut.append(max(shared, key=lambda v: (repeats[v] > 1, shared[v])))
    return None


def _best_family(
    node: Node, of_parents: Sequence[Array], own: Array, job: Job
) -> tuple[float, list[int]]:
    """The best sum of the weights and log P(node | parents), and the states that give it."""
    assert isinstance(node.definition, NoisyMax)
    best: tuple[float, list[int]] = -math.inf, []
    for state in np.flatnonzero(own > -math.inf).tolist():
        score, states = _best_parents(node.name, node.definition, state, of_parents, job)
        if score + own[state] > best[0]:
            best = score + own[state], [*states, state]
    return best


def _best_parents(
    name: str, noisy: NoisyMax, state: int, weights: Sequence[Array], job: Job
) -> tuple[float, list[int]]:
    """The best sum of the parents' weights and log P(state | parents), and their states.

    P(state) is the chance that no cause draws a stronger one, times the chance that one of them
    then `hits` this one. More of either is better, so only choices that no other beats on both
    counts need be kept.
    """
    no_stronger = list(noisy.ranking[noisy.ranking.index(state) :])
    scores, hits = np.zeros(1), np.zeros(1)
    trail = []
    *causes, leak = noisy.draws
    for rows, weight in zip((leak[None], *causes), (np.zeros(1), *weights)):
        job.check()
        allowed = rows[:, no_stronger].sum(axis=1)
        chances = rows[:, state] / np.where(allowed > 0, allowed, 1)
        scores = np.add.outer(scores, weight + LOGARITHMS.lift(allowed)).ravel()
        hits = (hits[:, None] + np.outer(1 - hits, chances)).ravel()
        order = np.lexsort((-hits, -scores))
        record = np.maximum.accumulate(hits[order])
        kept = order[np.diff(record, prepend=-1) > 0]
        kept = kept[scores[kept] > -math.inf]
        if not len(kept):
            return -math.inf, []
        if len(kept) > _MOST_RIVALS:
            raise TooCostly(f"Too many combinations of the causes of {quoted(name)} are rivals.")
        scores, hits = scores[kept], hits[kept]
        trail.append((kept, len(rows)))
    scores = scores + LOGARITHMS.lift(hits)
    at, states = int(scores.argmax()), []
    for kept, count in reversed(trail[1:]):
        at, chosen = divmod(int(kept[at]), count)
        states.append(chosen)
    return float(scores.max()), states[::-1]
