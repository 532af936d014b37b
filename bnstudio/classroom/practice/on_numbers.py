"""Exercises in which a table is filled in."""

import math
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from random import Random

from bnstudio.classroom.practice.posed import Draft, Mark, Posed
from bnstudio.classroom.solutions.by_elimination import Elimination
from bnstudio.classroom.solutions.factors import (
    all_cases,
    case_at,
    entries_over,
    factor_table,
    states_of,
)
from bnstudio.classroom.solutions.solution import in_sequence
from bnstudio.classroom.solutions.solving import solve
from bnstudio.classroom.solutions.worked_problem import WorkedProblem
from bnstudio.documents.render.text import plain
from bnstudio.documents.symbols import joined, number, p_of_query
from bnstudio.documents.tree import Block, Figure, Math, Name, Paragraph, Space
from bnstudio.errors import InvalidQuery
from bnstudio.inference.cost import Cost
from bnstudio.inference.methods import event_probability, log_evidence_of
from bnstudio.inference.query import Query
from bnstudio.model import Evidence, Exercise, Network
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.text import assignments, big_number

MOST_CELLS = 64
_MOST_ENTRIES = _MOST_LOOKUPS = 40


def agrees(text: str, value: float) -> bool:
    """Within 0.3%, or rounded to two significant digits or more, or cut off after three or more.

    >>> [agrees(text, 7 / 17) for text in ("21/51", "7/17", "0.412", "41.2%", "0,41", "0.4", "2/5")]
    [True, True, True, True, True, False, False]
    """
    typed = parse_probability(text)
    if abs(typed - value) <= 0.003 * min(value, abs(1 - value)) + 1e-12 * value:
        return True
    digits = len(re.sub(r"[eE].*|\D", "", text).lstrip("0"))
    if "/" in text or digits < 2 or not value:
        return False
    # Across a power of ten the finer place counts: 0.951 rounds to 0.95, and not to 1.0.
    exponent = int(f"{min(typed, value):e}".partition("e")[2])
    last_place = 10.0 ** (exponent - digits + 1)
    return -0.5001 * last_place <= value - typed <= (0.9999 if digits > 2 else 0.5001) * last_place


def _cost_by_hand(network: Network, draft: Draft) -> Cost | None:
    """The cost of a draft's query, if that is small and its tables are all filled in."""
    cost = draft.cost(network)
    needed = network.dag.with_ancestors([draft.target, *draft.given])
    most = 4 * _MOST_ENTRIES if draft.relaxed else _MOST_ENTRIES
    filled = all(network.node(name).filled_in for name in needed)
    return cost if cost and filled and cost.total_entries <= most else None


class _Numbers(Posed):
    """A table to fill in. A wrong cell is compared with the numbers that usual slips would give."""

    gives_numbers = True
    _variables: Sequence[str]
    _symbol: Math

    @abstractmethod
    def _slips(self, cell: int) -> Iterator[tuple[float, str]]: ...

    @abstractmethod
    def _hint(self, cell: int) -> str: ...

    @property
    def blank(self) -> list[Block]:
        return [factor_table(self.network, self._variables, [(self._symbol, None)]), Space(5)]

    def _label_cells(self) -> None:
        count = entries_over(self.network, self._variables)
        if count > MOST_CELLS:
            raise InvalidQuery(
                f"That table has {big_number(count)} cells; a question can have {MOST_CELLS}."
            )
        cases = (states_of(self.network, c) for c in all_cases(self.network, self._variables))
        labels = (", ".join(assignments((v, case[v]) for v in self._variables)) for case in cases)
        self.cells = tuple(label or plain(self._symbol) for label in labels)

    def _mark(self, answers: list[str]) -> Mark:
        for cell, (text, value) in enumerate(zip(answers, self.values)):
            try:
                if agrees(text, value):
                    continue
            except BadNumber as error:
                empty = f"{self.cells[cell]} is still empty."
                return Mark(False, str(error) if text.strip() else empty, cell)
            slips = [*self._slips(cell)]
            slips += zip(self.values, (f"That belongs in the row {label}." for label in self.cells))
            why = next((why for slip, why in slips if agrees(text, slip)), None)
            if why is None and abs(parse_probability(text) - value) < 0.05 * value:
                why = "That is close. Give three significant digits, and keep more while you work."
            return Mark(False, f"{self.cells[cell]}: {why or self._hint(cell)}", cell)
        return Mark(True, "Every number agrees.")


class NextFactor(_Numbers):
    title = "Fill in the next factor"

    @staticmethod
    def make_up(network: Network, draft: Draft, rng: Random) -> Exercise | None:
        if not (cost := _cost_by_hand(network, draft)) or not cost.order:
            return None
        steps = cost.order[: rng.randint(1, len(cost.order))]
        return Exercise("factor", (draft.target,), draft.given, order=steps)

    def _prepare(self) -> None:
        order, prune = self.exercise.order, self.exercise.prune
        query = Query(self.query.targets, self.query.evidence)
        setting = WorkedProblem(
            self.network, query, order, prune=prune, fractions=self.fractions, partial=True
        )
        self._elimination = Elimination(setting)
        if not order or self._elimination.cost.order[: len(order)] != order:
            raise InvalidQuery(f"This question needs an order of hidden variables of {self.query}.")
        if setting.reworded or not self._elimination.affordable:
            raise InvalidQuery(f"{self.query} is too large to work by hand.")
        *self._earlier, self._step = self._elimination.working[0][: len(order)]
        self._variables, self._symbol = self._step.result.variables, self._step.result.symbol
        self._label_cells()
        self.values = [float(value) for value in self._step.result.values.flat]

    def _wording(self) -> list[Block]:
        how = f" by variable elimination, {self._pruning()}."
        blocks: list[Block] = [Paragraph("You are finding ", p_of_query(self.query), how)]
        for variable, _, _, result in self._earlier:
            name = Math(Name(variable))
            blocks.append(Paragraph("Summing out ", name, " gave ", result.symbol, "."))
            asked = any(math.isclose(v, s) for v in result.values.flat for s in self.secrets)
            if asked:
                hint = "Work it out first, if you have not already: multiply the factors that"
                blocks.append(Paragraph(f"{hint} mention ", name, ", and add over its states."))
            if any(factor is result for factor in self._step.factors):
                column = result.symbol, None if asked else result
                blocks.append(factor_table(self.network, result.variables, [column]))
        opening = "Now sum out " if self._earlier else "First sum out "
        name, ending = Math(Name(self._step.variable)), ". Do not normalise it."
        return [*blocks, Paragraph(opening, name, ", and give ", self._symbol, ending)]

    def solution(self) -> list[Block]:
        return self._elimination.step_blocks(len(self._earlier))

    def _cases(self, cell: int) -> list[dict[str, int]]:
        case, variable = case_at(self.network, self._variables, cell), self._step.variable
        return [case | {variable: state} for state in range(len(self.network.states(variable)))]

    def _slips(self, cell: int) -> Iterator[tuple[float, str]]:
        variable, factors, whole, _ = self._step
        cases = self._cases(cell)
        if total := sum(self.values):
            why = "You normalised the factor. Leave it as it is until the end."
            yield self.values[cell] / total, why
        for case, state in zip(cases, self.network.states(variable)):
            why = f"That is only the term for {variable}={state}. Add the terms for all its states."
            yield float(whole.at(case)), why
        for left_out in factors:
            if others := [factor for factor in factors if factor is not left_out]:
                why = f"You left out {plain(left_out.symbol)}, which also mentions {variable}."
                yield sum(math.prod(float(f.at(case)) for f in others) for case in cases), why

    def _hint(self, cell: int) -> str:
        factors = self._step.factors
        terms = (joined((number(f.at(case)) for f in factors), " × ") for case in self._cases(cell))
        symbols = plain(joined((factor.symbol for factor in factors), " "))
        return (
            f"Add {symbols} over the states of {self._step.variable}: "
            f"{plain(joined(terms, ' + ', most=8))}."
        )


class Posterior(_Numbers):
    title = "Give the posterior"

    @staticmethod
    def make_up(network: Network, draft: Draft, rng: Random) -> Exercise | None:
        too_easy = draft.given.keys() >= set(network.parents(draft.target)) and not draft.relaxed
        if too_easy or not _cost_by_hand(network, draft):
            return None
        return Exercise("posterior", (draft.target,), draft.given)

    def _prepare(self) -> None:
        query = self.query
        if not query.evidence.keys().isdisjoint(query.targets):
            raise InvalidQuery(
                f"In {query} a target is observed, which leaves nothing to work out."
            )
        self._variables = [target for target in query.targets if target not in query.event]
        self._symbol = p_of_query(query)
        self._label_cells()
        self.values = self._column(query.evidence)

    @cached_property
    def _evidence(self) -> float:
        return math.exp(log_evidence_of(self.network, self.query.evidence))

    def _column(self, evidence: Evidence) -> list[float]:
        cases = all_cases(self.network, self._variables)
        events = ({**self.query.event, **states_of(self.network, case)} for case in cases)
        queries = (Query(self.query.targets, evidence, event) for event in events)
        return [event_probability(self.network, query).value for query in queries]

    def _wording(self) -> list[Block]:
        return [Paragraph("Find ", self._symbol, ".")]

    def solution(self) -> list[Block]:
        order, prune = self.exercise.order or None, self.exercise.prune
        work = partial(solve, self.network, self.query, prune=prune, fractions=self.fractions)
        worked = work(order=order, partial=True)
        if worked.facts.get("lookups_after", 0) > _MOST_LOOKUPS:
            worked = work("elimination")
        steps = (s for s in worked.steps[1:] if not any(isinstance(b, Figure) for b in s.blocks))
        return in_sequence(steps, 3)

    def _slips(self, cell: int) -> Iterator[tuple[float, str]]:
        evidence = self.query.evidence
        if evidence:
            joint, prior = self.values[cell] * self._evidence, self._column({})[cell]
            yield joint, "That is the joint probability with the evidence. Divide it by P(e)."
            yield prior, "That is the prior. The evidence changes it."
            if prior:
                why = "That is the probability of the evidence given the query"
                yield joint / prior, f"{why}: the other way round."
        if 1 < len(evidence) < 6:
            for name, state in evidence.items():
                rest = {other: seen for other, seen in evidence.items() if other != name}
                yield self._column(rest)[cell], f"That leaves out the finding {name}={state}."

    def _hint(self, cell: int) -> str:
        if not self.query.evidence:
            return "That is not right. Sum the product of the tables over the hidden variables."
        joint = self.values[cell] * self._evidence
        return (
            f"That is not right. Check your working against P(e) = {self._evidence:.4g}, and "
            f"{joint:.4g} for this row with the evidence."
        )
