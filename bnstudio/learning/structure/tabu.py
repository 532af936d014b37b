"""Hill climbing over structures, with a tabu list to cross plateaus and shakes to leave summits."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnstudio.jobs import Job
from bnstudio.learning.structure.family_scores import FamilyScores, Parents

Arrows = NDArray[np.bool_]
"""A square of flags, with a row for each child and a column for each parent."""

_TABU_LENGTH = 12
_PATIENCE = 12
"""The last climb ends after so many moves without a new best."""
_MOST_SHAKES = 400
_ROUNDING = 1e-11


class Rules(NamedTuple):
    required: Arrows
    allowed: Arrows
    most_parents: int
    hidden_paths: Arrows
    """Paths through nodes that have no column. No arrow may close a cycle with them."""


def parents_in(arrows: Arrows, child: int) -> Parents:
    return tuple(np.flatnonzero(arrows[child]).tolist())


class Climber:
    """`best` is the best structure so far, and `best_score` its score."""

    def __init__(self, scores: FamilyScores, rules: Rules, start: Arrows, job: Job) -> None:
        self._scores, self._rules, self._job = scores, rules, job
        count = len(start)
        self._arrows = start.copy()
        self._above = np.eye(count, dtype=bool)
        """Each node with its ancestors."""
        self._own, self._gains = np.zeros(count), np.zeros((count, count))
        self._find_ancestors(np.ones(count, dtype=bool))
        self._rescore(range(count))
        self.best, self.best_score = start.copy(), float(self._own.sum())

    def search(self, patience: int, rng: np.random.Generator) -> None:
        """Shakes until so many in a row have not helped."""
        self._climb(1)
        tries, idle, done = np.zeros(len(self._arrows)), 0, 0.0
        while idle < patience and tries.sum() < _MOST_SHAKES:
            done = max(done, (tries.sum() + 1) / (tries.sum() + 2 + patience - idle))
            self._job.report(float(done))
            # Nodes in no triangle get their turn too, once the others have had several.
            centre = int(((_triangles(self.best) + 0.25) / (1 + tries)).argmax())
            tries[centre] += 1
            before = self.best_score
            if self._shake(centre, rng):
                self._climb(1)
            idle = 0 if _better(self.best_score, before) else idle + 1
        self._become(self.best)
        self._climb(_PATIENCE)

    def _climb(self, patience: int) -> None:
        tabu: deque[tuple[int, int]] = deque(maxlen=_TABU_LENGTH)
        summit, idle = float(self._own.sum()), 0
        while idle < patience and (move := self._best_move(tabu, summit)):
            child, parent, turn = move
            self._move(child, parent, turn)
            tabu.append((child, parent))
            score = float(self._own.sum())
            idle += 1
            if _better(score, summit):
                summit, idle = score, 0
            # An equal score is taken too, so that later shakes start from other equivalent forms.
            if not _better(self.best_score, score) and (
                not idle or _better(score, self.best_score)
            ):
                self.best, self.best_score = self._arrows.copy(), score

    def _best_move(
        self, tabu: Iterable[tuple[int, int]], summit: float
    ) -> tuple[int, int, bool] | None:
        """A child, a parent, and whether their arrow is turned rather than added or removed."""
        self._job.check()
        arrows, rules = self._arrows, self._rules
        room = arrows.sum(axis=1) < rules.most_parents
        children, parents = np.nonzero(arrows & ~rules.required)
        gains = np.where(
            rules.allowed & room[:, None] & ~(self._above.T | arrows), self._gains, -np.inf
        )
        gains[children, parents] = self._gains[children, parents]
        turns = np.full(gains.shape, -np.inf)
        free = self._can_turn(children, parents) & room[parents]
        children, parents = children[free], parents[free]
        turns[children, parents] = self._gains[children, parents] + self._gains[parents, children]
        # A tabu move is still made if it leads to a new summit.
        needed = summit - float(self._own.sum()) + _slack(summit)
        for child, parent in tabu:
            for moves in (gains, turns):
                for place in ((child, parent), (parent, child)):
                    if moves[place] <= needed:
                        moves[place] = -np.inf
        turn = bool(turns.max() > gains.max() + _slack(summit))
        moves = turns if turn else gains
        if moves.max() == -np.inf:
            return None
        # Of moves that differ only by rounding, the first is taken on every machine.
        parent, child = divmod(int((moves.max() - _slack(summit) <= moves.T).argmax()), len(moves))
        return child, parent, turn

    def _can_turn(self, children: NDArray[np.intp], parents: NDArray[np.intp]) -> Arrows:
        """An arrow can be turned if it is the only way from its parent to its child."""
        rules = self._rules
        ways = (self._arrows[children] | rules.hidden_paths[children]) & self._above.T[parents]
        free: Arrows = (ways.sum(axis=1) == 1) & ~rules.hidden_paths[children, parents]
        return free & rules.allowed[parents, children]

    def _shake(self, centre: int, rng: np.random.Generator) -> bool:
        """From the best structure, clears a node's arrows or turns them all one way."""
        arrows, rules = self.best.copy(), self._rules
        loose = arrows & ~rules.required
        parents, children = np.flatnonzero(loose[centre]), np.flatnonzero(loose[:, centre])
        arrows[centre, parents] = arrows[children, centre] = False
        if rng.random() < 0.5:
            # Its neighbours start afresh too.
            near = np.concatenate([parents, children])
            arrows[np.ix_(near, near)] &= rules.required[np.ix_(near, near)]
        self._become(arrows)
        outward = rng.random() < 0.5 if len(parents) and len(children) else bool(len(parents))
        for other in rng.permutation(np.concatenate([parents, children])).tolist():
            child, parent = (other, centre) if outward else (centre, other)
            if (
                rules.allowed[child, parent]
                and self._arrows[child].sum() < rules.most_parents
                and not self._above[parent, child]
                and self._gains[child, parent] > 0
            ):
                self._move(child, parent, turn=False)
        return bool(len(parents) or len(children))

    def _move(self, child: int, parent: int, turn: bool) -> None:
        if not self._arrows[child, parent]:
            # The commonest move needs no search: what is below the child gains these ancestors.
            self._arrows[child, parent] = True
            self._above[self._above[:, child]] |= self._above[parent]
            self._rescore([child])
            return
        arrows = self._arrows.copy()
        arrows[child, parent] = False
        arrows[parent, child] = turn
        self._become(arrows)

    def _become(self, arrows: Arrows) -> None:
        changed = np.flatnonzero((arrows != self._arrows).any(axis=1))
        self._arrows = arrows.copy()
        self._find_ancestors(np.logical_or.reduce(self._above[:, changed], axis=1))
        self._rescore(changed.tolist())

    def _rescore(self, children: Iterable[int]) -> None:
        for child in children:
            family = self._scores.around(child, parents_in(self._arrows, child))
            self._own[child], self._gains[child] = family

    def _find_ancestors(self, stale: NDArray[np.bool_]) -> None:
        """Parents first, among the nodes whose ancestors may have changed."""
        parents: dict[int, list[int]] = {node: [] for node in np.flatnonzero(stale).tolist()}
        nodes = list(parents)
        links = np.nonzero(self._arrows[nodes] | self._rules.hidden_paths[nodes])
        for row, parent in zip(*(places.tolist() for places in links)):
            parents[nodes[row]].append(parent)
        # The old order is nearly right, so few nodes have to wait for a parent.
        waiting = deque(nodes[at] for at in self._above[nodes].sum(axis=1).argsort().tolist())
        while waiting:
            node = waiting.popleft()
            if not parents.keys().isdisjoint(parents[node]):
                waiting.append(node)
                continue
            row = self._above[node]
            row.fill(False)
            row[node] = True
            for parent in parents.pop(node):
                row |= self._above[parent]


def _triangles(arrows: Arrows) -> NDArray[np.intp]:
    """How many each node is in. An arrow the wrong way round is made up for by a third side."""
    joined = arrows | arrows.T
    children, parents = np.nonzero(arrows)
    return np.asarray((joined[children] & joined[parents]).sum(axis=0))


def _slack(score: float) -> float:
    return _ROUNDING * (1 + abs(score))


def _better(score: float, than: float) -> bool:
    return score > than + _slack(than)
