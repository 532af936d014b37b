"""Learns a network's tables from cases: by counting where that is enough, and otherwise by EM."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bnstudio.inference.batched.batch_inference import BatchInference
from bnstudio.inference.compile.compiled import Numbered, require_network
from bnstudio.inference.compile.unfolding import unfold
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.learning.data.align import ImpossibleCases, fitted, in_rows
from bnstudio.learning.data.counting import distinct, recorded_rows
from bnstudio.learning.parameters.em import SETTLED, Meter, Point, climb
from bnstudio.learning.parameters.free_parameters import FreeParameters, log_likelihood
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.learning.parameters.result import OVERWRITTEN, Iteration, Learnt, cases_text
from bnstudio.model.cases import Cases, InvalidCases
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.model.problems import not_filled_in_notices, require_finished_rows
from bnstudio.text import counted, names

_FEW = 3
_CLEARLY_BETTER = 0.01
"""Starts that reach one summit differ by less than this, and the first of them is kept."""


def learn_tables(
    network: Network, cases: Cases, options: LearningOptions, job: Job = UNWATCHED, origin: str = ""
) -> Learnt:
    """The network with tables learnt from the cases, which come from the file named `origin`.

    Each `Iteration` of EM is reported to the job.
    """
    cases, notices = fitted(require_network(network), cases)
    if cases.weights is not None and not cases.weights.all():
        cases = cases.take(cases.weights > 0)
    try:
        return _Learner(network, cases, options, job).learn(notices, origin)
    except ImpossibleCases as error:
        possible = ~np.isin(cases.row_numbers, error.rows)
        if not options.skip_impossible or not possible.any():
            raise
        notices += (f"Left out as impossible: {in_rows(np.array(error.rows))}.",)
        return _Learner(network, cases.take(possible), options, job).learn(notices, origin)


class _Learner:
    def __init__(self, network: Network, cases: Cases, options: LearningOptions, job: Job) -> None:
        self._network, self._cases, self._options = network, cases, options
        locked = {network.node(name).name for name in options.locked}
        self._chosen = [
            node.name
            for node in network.nodes
            if node.name not in locked and (options.deterministic or not node.deterministic)
        ]
        # A table that is about to be replaced need not be finished, unless it is the prior.
        replaced = map(network.node, self._chosen if options.table_weight is None else ())
        blanks = [replace(node, table=None) for node in replaced if node.unfinished_rows]
        usable = network.with_nodes(*blanks) if blanks else network
        require_finished_rows(usable)
        unfolded = unfold(usable, {}, noisy_rows=0)
        merged, self._places = distinct(cases)
        self._merged = merged
        self._many = many = BatchInference(Numbered(unfolded.network), merged, None, job)
        self._weights = np.ones(len(merged)) if merged.weights is None else merged.weights
        if not many.observed:
            raise InvalidCases("Every value in the cases is missing.")
        hidden = [v for v in sorted(many.cells.slot_of.keys() - many.observed) if v < len(network)]
        self._hidden = [network.variables[variable] for variable in hidden]
        self._parameters = FreeParameters(
            network, unfolded, many.cells, self._chosen, hidden, options
        )
        self._overwritten = tuple(
            n for n in self._hidden if n in self._parameters.learnt and network.node(n).filled_in
        )
        self._starts = options.starts if self._parameters.around_hidden else 1
        self._meter = Meter(self._starts, job)

    def learn(self, notices: tuple[str, ...], origin: str) -> Learnt:
        parameters, options = self._parameters, self._options
        trails: list[list[Iteration]] = []
        best_start, converged = 0, True
        if self._many.needs_inference:
            for start in range(self._starts):
                trails.append([])
                point, settled = self._climb(start, trails[-1])
                if (
                    not start
                    or point.penalised > trails[best_start][-1].penalised + _CLEARLY_BETTER
                ):
                    best, best_start, converged = point, start, settled
        else:
            counts, _ = self._expect(parameters.start(0, options.seed))
            numbers = parameters.best_for(counts)
            fit = log_likelihood(counts, numbers)
            best = Point(numbers, counts, fit, fit + parameters.penalty(numbers))

        numbers, counts = parameters.in_present_order(best.numbers, best.counts)
        nodes = [
            self._credited(parameters.node(name, numbers), origin) for name in parameters.learnt
        ]
        row_cases = {name: parameters.row_cases(name, counts) for name in parameters.learnt}
        recorded = {
            name: recorded_rows(self._merged, self._network, name) if trails else behind
            for name, behind in row_cases.items()
        }
        return Learnt(
            network=self._network.with_nodes(*nodes),
            learnt=tuple(parameters.learnt),
            hidden=tuple(self._hidden),
            overwritten=self._overwritten,
            total=self._cases.total,
            log_likelihood=best.log_likelihood,
            penalised=best.penalised,
            converged=converged,
            trails=tuple(map(tuple, trails)),
            best_start=best_start,
            row_cases=row_cases,
            recorded=recorded,
            notices=(*notices, *self._notices(row_cases, converged)),
        )

    def _climb(self, start: int, trail: list[Iteration]) -> tuple[Point, bool]:
        """Adds to `trail`, and returns where it ended and whether it had converged."""
        meter, options = self._meter, self._options
        meter.begin(start)
        points = climb(self._parameters, self._expect, self._parameters.start(start, options.seed))
        for number, point in zip(range(1, options.most_iterations + 1), points):
            before = trail[-_FEW].penalised if number > _FEW else -math.inf
            trail.append(Iteration(start, number, point.log_likelihood, point.penalised))
            meter.gained(gain := (point.penalised - before) / self._cases.total, trail[-1])
            if gain < SETTLED:
                return point, True
        return point, False

    def _expect(self, numbers: Array) -> tuple[Array, float]:
        counts, logs = np.zeros(len(numbers)), np.empty(len(self._weights))
        for chunk in self._many.chunks(numbers, counts):
            logs[chunk.cases] = chunk.log_likelihoods
            self._meter.passed(len(chunk.cases) / len(logs))
        if logs.min() == -math.inf:
            raise self._impossible(logs[self._places] == -math.inf, numbers)
        counts[self._many.cells.spare] = 0
        return counts, float(logs @ self._weights)

    def _impossible(self, which: np.ndarray, numbers: Array) -> ImpossibleCases:
        rows, cells = self._cases.row_numbers[which], self._many.cells
        with_zeros = [
            name
            for variable, name in enumerate(self._network)
            if variable in cells.slot_of and not cells.table(numbers, variable).all()
        ]
        return ImpossibleCases(
            f"The tables that are not being learnt rule out {in_rows(rows)}. Look for the zeros in "
            f"{names(with_zeros)}, or leave out the impossible cases.",
            rows.tolist(),
        )

    def _credited(self, node: Node, origin: str) -> Node:
        """A source that was given for the old numbers must not vouch for the new ones."""
        old = node.table_source
        cases = cases_text(self._cases.total) + (f" of {origin}" if origin else "")
        cases += ", none of which records this node" * (node.name in self._hidden)
        if not old:
            how = "Updated" if self._options.table_weight else "Learnt"
            return replace(node, table_source=f"{how} from {cases}")
        how = "updated" if self._options.table_weight else "replaced by numbers learnt"
        repeated = not self._options.table_weight and old.casefold().endswith(
            f"learnt from {cases}".casefold()
        )
        return node if repeated else replace(node, table_source=f"{old}; {how} from {cases}")

    def _notices(self, row_cases: dict[str, Array], converged: bool) -> Iterator[str]:
        parameters, network, learnt = self._parameters, self._network, set(self._parameters.learnt)
        if self._hidden:
            yield f"Taken as hidden, since no case has a value: {names(self._hidden)}."
        if self._overwritten:
            yield OVERWRITTEN
        if unnamed := parameters.unnamed():
            yield (
                f"The cases cannot tell which state of {names(unnamed)} is which. Check that each "
                "state's name suits its numbers."
            )
        if untouched := [name for name in self._chosen if name not in learnt]:
            yield f"The cases say nothing of {names(untouched)}: left unchanged."
        yield from not_filled_in_notices(
            node.name
            for variable, node in enumerate(network.nodes)
            if variable in self._many.cells.slot_of and not node.filled_in
            if node.name not in learnt
        )
        yield from self._empty_rows(parameters.learnt, row_cases)
        if not converged:
            limit = counted(self._options.most_iterations, "iteration")
            yield f"EM stopped after {limit}, before it had converged."

    def _empty_rows(self, learnt: Sequence[str], row_cases: dict[str, Array]) -> Iterator[str]:
        empty = {name: n for name in learnt if (n := int((row_cases[name] == 0).sum()))}
        if empty:
            fate = "kept as before" if self._options.table_weight else "set to uniform"
            rows = counted(sum(empty.values()), "row")
            yield f"No case stands behind {rows} of {names(empty)}: {fate}."
