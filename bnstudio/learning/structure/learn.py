"""Finds the arrows that suit the cases."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from bnstudio.jobs import UNWATCHED, Job, Progress, unreported
from bnstudio.learning.data.counting import distinct
from bnstudio.learning.finishing import result_of
from bnstudio.learning.parameters.learn import learning_tables
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.learning.parameters.result import Learnt
from bnstudio.learning.structure.cpdag import Arrow, undecided_arrows
from bnstudio.learning.structure.family_scores import FamilyScores
from bnstudio.learning.structure.options import SCORE_TITLES, Search, bare_network, first_arrows
from bnstudio.learning.structure.structural_em import Completer
from bnstudio.learning.structure.tabu import Arrows, Climber, Rules, parents_in
from bnstudio.model.cases import MISSING, Cases, InvalidCases
from bnstudio.model.network import Network
from bnstudio.text import counted, names, on_one_line, percentage, text_table

MOST_VARIABLES = 1200
_ROUNDS, _SWEEPS = 8, 5
"""Of structural EM, and of redrawing the missing values in each round."""
_FEWEST_IDLE_SHAKES = 8


@dataclass(frozen=True, repr=False)
class Structure:
    network: Network
    """A node for each variable of the cases."""
    undecided: frozenset[Arrow]
    """The arrows that are turned round in some structure that fits any cases equally well."""
    strengths: Mapping[Arrow, float]
    """How far the score falls without each arrow; for a classifier, the log-likelihood."""
    score: float
    """In natural logarithms; higher is better."""
    score_name: str
    exact: bool
    """False where the score is an estimate, because values are missing."""
    notices: tuple[str, ...]

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """The strongest first."""
        return tuple(sorted(self.network.dag.arrows, key=lambda arrow: -self.strengths[arrow]))

    def summary(self) -> str:
        found = (
            f"{counted(len(self.strengths), 'arrow')} among {counted(len(self.network), 'node')}"
        )
        kind = SCORE_TITLES[self.score_name] + ("" if self.exact else " (an estimate)")
        return f"Found {found}. {kind}: {self.score:,.4f}"

    def text(self) -> str:
        rows = [["arrow", "strength", "direction"]]
        for arrow in self.arrows:
            remark = "undecided" if arrow in self.undecided else ""
            rows.append([on_one_line(" → ".join(arrow)), f"{self.strengths[arrow]:,.4f}", remark])
        return f"{self.summary()}\n{text_table(rows)}" if self.strengths else self.summary()

    __repr__ = text


def find_structure(
    cases: Cases,
    search: Search,
    start: Network | None = None,
    job: Job = UNWATCHED,
    progress: Progress = unreported,
) -> Structure:
    """The result has no tables. The tabu search sets out from the arrows of `start`."""
    if not cases.total or not cases.variables:
        raise InvalidCases("There are no cases.")
    if len(cases.variables) > MOST_VARIABLES:
        raise InvalidCases(f"A structure can be learnt for at most {MOST_VARIABLES:,} columns.")
    rules = search.rules(cases, start)
    notices = tuple(_notices(cases))
    useful = cases.codes.max(axis=0) > MISSING
    if cases.weights is not None:
        useful &= cases.weights > 0
    if not useful.any():
        raise InvalidCases("Every value in the cases is missing.")
    cases = cases if useful.all() else cases.take(useful)
    finder = _Finder(search, rules, job)
    arrows = first_arrows(cases, rules, start)
    if cases.complete:
        arrows, scores = finder.best(cases, arrows, 1, progress)
    else:
        completer = Completer(distinct(cases)[0], finder.chance, job)
        for done in range(_ROUNDS):
            progress(done / _ROUNDS)
            completer.redraw(arrows, _SWEEPS if arrows.any() else 0)
            arrows, scores = finder.best(completer.cases(), arrows, 1 / _ROUNDS, unreported)

    variables, strengths, score = cases.variables, {}, 0.0
    # A classifier's arrows are there whatever they cost, so only their fit tells them apart.
    judge = scores if search.class_node is None else scores.of_fit()
    for child, name in enumerate(variables):
        parents = parents_in(arrows, child)
        gains = judge.around(child, parents)[1]
        strengths.update({(variables[parent], name): -float(gains[parent]) for parent in parents})
        score += scores.around(child, parents)[0]
    network = bare_network(cases, strengths)
    forbidden, required = set(search.forbidden), set(search.required)
    known = [
        a for a in strengths if a in required or a[::-1] in forbidden or a[0] == search.class_node
    ]
    undecided = frozenset(undecided_arrows(network.dag, known))
    return Structure(network, undecided, strengths, score, search.score, cases.complete, notices)


def filled_in(
    structure: Structure,
    cases: Cases,
    source: Network,
    options: LearningOptions,
    progress: Progress,
) -> Structure:
    """With tables learnt from the cases. The nodes keep the labels and intervals of `source`."""
    nodes = [
        replace(source.node(n.name), parents=n.parents, table=None, noisy=None, deterministic=False)
        for n in structure.network.nodes
    ]
    learnt: Learnt = result_of(learning_tables(source.made_of(nodes), cases, options), progress)
    notices = structure.notices + learnt.notices
    if absent := [name for name in source if name not in structure.network]:
        notices += (f"Left out the nodes that have no column: {names(absent)}.",)
    return replace(structure, network=learnt.network, notices=notices)


class _Finder:
    def __init__(self, search: Search, rules: Rules, job: Job) -> None:
        self._search, self._rules, self._job = search, rules, job
        self.chance = np.random.default_rng(search.seed)

    def best(
        self, cases: Cases, start: Arrows, effort: float, progress: Progress
    ) -> tuple[Arrows, FamilyScores]:
        """Of complete cases."""
        search, (merged, _) = self._search, distinct(cases)
        # Counting with weights takes about three times as long.
        cases = merged if cases.weights is not None or 3 * len(merged) < len(cases) else cases
        scores = FamilyScores(cases, search.score, search.sample_size, self._job)
        if search.class_node is not None:
            return self._classifier(scores, cases.number_of(search.class_node), progress), scores
        climber = Climber(scores, self._rules, start, self._job)
        patience = max(_FEWEST_IDLE_SHAKES, len(start) // 5)
        for share in climber.search(math.ceil(patience * effort), self.chance):
            progress(share)
        return climber.best, scores

    def _classifier(self, scores: FamilyScores, target: int, progress: Progress) -> Arrows:
        """TAN adds the tree with the most mutual information given the class."""
        count = len(scores.sizes)
        features = [variable for variable in range(count) if variable != target]
        arrows = np.zeros((count, count), dtype=bool)
        arrows[features, target] = True
        if self._search.method == "tan":
            import networkx

            scores = scores.of_fit()
            pairs: networkx.Graph[int] = networkx.Graph()
            for done, one in enumerate(features):
                progress(done / count)
                gains = scores.around(one, (target,))[1].tolist()
                usable = (other for other in features[:done] if gains[other] > -np.inf)
                pairs.add_weighted_edges_from((other, one, gains[other]) for other in usable)
            tree = networkx.maximum_spanning_tree(pairs)
            for part in networkx.connected_components(tree):
                for parent, child in networkx.bfs_edges(tree, min(part)):
                    arrows[child, parent] = True
        return arrows


def _notices(cases: Cases) -> Iterator[str]:
    if not cases.complete:
        share = np.average((cases.codes == MISSING).mean(axis=0), weights=cases.weights)
        yield (
            f"{percentage(share)} of the values are missing. They are drawn from the network as it "
            "is learnt, which assumes that they are missing at random. The score is an estimate."
        )
    constant = [
        name
        for name, row in zip(cases.variables, cases.codes)
        if not ((row > MISSING) & (row != row.max())).any()
    ]
    if constant:
        yield f"The cases say nothing about the arrows of what never varies: {names(constant)}."
