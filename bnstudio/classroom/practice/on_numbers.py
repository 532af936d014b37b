"""Exercises in which a table is filled in."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from bnstudio.classroom.practice.marking import Mark, agrees
from bnstudio.classroom.practice.posed import Posed
from bnstudio.classroom.solutions.by_elimination import Elimination
from bnstudio.classroom.solutions.factors import case_at, entries_over, factor_table, states_of
from bnstudio.classroom.solutions.solving import solve
from bnstudio.classroom.solutions.worked_problem import WorkedProblem
from bnstudio.documents.render.text import plain
from bnstudio.documents.symbols import joined, number, p_of_query
from bnstudio.documents.tree import Block, Figure, Heading, Math, Name, Paragraph, Space
from bnstudio.errors import InvalidQuery
from bnstudio.inference.event import event_probability
from bnstudio.inference.methods import iter_posteriors
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import UNWATCHED
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.model.problems import require_finished_rows
from bnstudio.model.project import Evidence
from bnstudio.text import assignments, big_number

MOST_CELLS = 64


class _Numbers(Posed):
    """A table to fill in. A wrong cell is compared with the numbers that usual slips would give."""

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
        cases = (
            states_of(self.network, case_at(self.network, self._variables, row))
            for row in range(count)
        )
        labels = (", ".join(assignments((v, case[v]) for v in self._variables)) for case in cases)
        self.cells = tuple(label or plain(self._symbol) for label in labels)

    def _mark(self, answers: list[str]) -> Mark:
        for cell, (text, value) in enumerate(zip(answers, self.values)):
            try:
                if agrees(text, value):
                    continue
            except BadNumber as error:
                return Mark(
                    False,
                    str(error) if text.strip() else f"{self.cells[cell]} is still empty.",
                    cell,
                )
            elsewhere = (
                (other, f"That belongs in the row {label}.")
                for other, label in zip(self.values, self.cells)
            )
            why = next(
                (why for slip, why in (*self._slips(cell), *elsewhere) if agrees(text, slip)), None
            )
            if why is None and abs(parse_probability(text) - value) < 0.05 * value:
                why = "That is close. Give three significant digits, and keep more while you work."
            return Mark(False, f"{self.cells[cell]}: {why or self._hint(cell)}", cell)
        return Mark(True, "Every number agrees.")


class NextFactor(_Numbers):
    title = "Fill in the next factor"

    def _prepare(self) -> None:
        require_finished_rows(self.network)
        order = self.exercise.order
        setting = WorkedProblem(
            self.network,
            Query(self.query.targets, self.query.evidence),
            self.exercise.prune,
            self.fractions,
            UNWATCHED,
        )
        self._elimination = Elimination(setting, order, partial=True)
        if not order or self._elimination.cost.order[: len(order)] != order:
            raise InvalidQuery(f"This question needs an order of hidden variables of {self.query}.")
        if not self._elimination.affordable:
            raise InvalidQuery(f"{self.query} is too large to work by hand.")
        *self._earlier, self._step = self._elimination.working[0][: len(order)]
        self._variables, self._symbol = self._step.result.variables, self._step.result.symbol
        self._label_cells()
        self.values = [float(value) for value in self._step.result.values.flat]

    def _wording(self) -> list[Block]:
        blocks: list[Block] = [
            Paragraph(
                "You are finding ",
                p_of_query(self.query),
                f" by variable elimination, {self._pruning()}.",
            )
        ]
        for variable, _, _, result in self._earlier:
            blocks.append(
                Paragraph("Summing out ", Math(Name(variable)), " gave ", result.symbol, ".")
            )
            asked = any(
                math.isclose(value, secret)
                for value in result.values.flat
                for secret in self.secrets
            )
            if asked:
                hint = (
                    "Work it out first, if you have not already: multiply the factors that mention "
                )
                blocks.append(Paragraph(hint, Math(Name(variable)), ", and add over its states."))
            if any(factor is result for factor in self._step.factors):
                column = result.symbol, None if asked else result
                blocks.append(factor_table(self.network, result.variables, [column]))
        opening = "Now sum out " if self._earlier else "First sum out "
        return [
            *blocks,
            Paragraph(
                opening,
                Math(Name(self._step.variable)),
                ", and give ",
                self._symbol,
                ". Do not normalise it.",
            ),
        ]

    def solution(self) -> list[Block]:
        return self._elimination.step_blocks(len(self._earlier))

    def _cases(self, cell: int) -> list[dict[str, int]]:
        case, variable = case_at(self.network, self._variables, cell), self._step.variable
        return [case | {variable: state} for state in range(len(self.network.states(variable)))]

    def _slips(self, cell: int) -> Iterator[tuple[float, str]]:
        variable, factors, whole, _ = self._step
        cases = self._cases(cell)
        if total := sum(self.values):
            yield (
                self.values[cell] / total,
                "You normalised the factor. Leave it as it is until the end.",
            )
        for case, state in zip(cases, self.network.states(variable)):
            yield (
                float(whole.at(case)),
                f"That is only the term for {variable}={state}. Add the terms for all its states.",
            )
        for left_out in factors if len(factors) > 1 else ():
            rest = sum(
                math.prod(float(f.at(case)) for f in factors if f is not left_out) for case in cases
            )
            yield rest, f"You left out {plain(left_out.symbol)}, which also mentions {variable}."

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

    def _prepare(self) -> None:
        query = self.query
        if not query.evidence.keys().isdisjoint(query.targets):
            raise InvalidQuery(
                f"In {query} a target is observed, which leaves nothing to work out."
            )
        self._variables, self._symbol = (
            [t for t in query.targets if t not in query.event],
            p_of_query(query),
        )
        self._label_cells()
        self.values = self._column(query.evidence)

    @cached_property
    def _evidence(self) -> float:
        [(given, _)] = iter_posteriors(self.network, (), self.query.evidence, InferenceOptions())
        return math.exp(given.log_evidence)

    def _column(self, evidence: Evidence) -> list[float]:
        cases = (case_at(self.network, self._variables, row) for row in range(len(self.cells)))
        events = ({**self.query.event, **states_of(self.network, case)} for case in cases)
        return [
            event_probability(
                self.network, Query(self.query.targets, evidence, event), InferenceOptions()
            ).value
            for event in events
        ]

    def _wording(self) -> list[Block]:
        return [Paragraph("Find ", self._symbol, ".")]

    def solution(self) -> list[Block]:
        exercise = self.exercise
        worked = solve(
            self.network,
            self.query,
            None,
            exercise.order or None,
            prune=exercise.prune,
            fractions=self.fractions,
            partial=True,
        )
        if not exercise.order and worked.facts["lookups_after"] > 40:  # type: ignore[operator]
            worked = solve(
                self.network,
                self.query,
                "elimination",
                prune=exercise.prune,
                fractions=self.fractions,
            )
        steps = [
            step for step in worked.steps[1:] if not any(isinstance(b, Figure) for b in step.blocks)
        ]
        return [block for step in steps for block in (Heading(step.title, 3), *step.blocks)]

    def _slips(self, cell: int) -> Iterator[tuple[float, str]]:
        evidence = self.query.evidence
        if evidence:
            yield (
                self.values[cell] * self._evidence,
                "That is the joint probability with the evidence. Divide it by P(e).",
            )
            prior = self._column({})[cell]
            yield prior, "That is the prior. The evidence changes it."
            if prior:
                yield (
                    self.values[cell] * self._evidence / prior,
                    "That is the probability of the evidence given the query: the other way round.",
                )
        for name, state in evidence.items() if 1 < len(evidence) < 6 else ():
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
