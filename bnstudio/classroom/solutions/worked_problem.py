"""What every worked solution starts from and ends with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from bnstudio.classroom.solutions.difficulty import classify, difficulty_blocks
from bnstudio.classroom.solutions.factors import (
    Factor,
    case_at,
    entries_over,
    factor_table,
    states_of,
    table_factor,
)
from bnstudio.classroom.solutions.solution import Solution, Step
from bnstudio.documents.focus import Focus, Tag
from bnstudio.documents.symbols import (
    Number,
    joined,
    number,
    number_in_full,
    p,
    p_of_query,
    terms,
    variables_in_prose,
)
from bnstudio.documents.tree import (
    Block,
    Bullets,
    Formula,
    Math,
    Name,
    Paragraph,
    Ratio,
    Strong,
    Upright,
)
from bnstudio.errors import ImpossibleEvidence, TooCostly
from bnstudio.inference.conflict import minimal_conflict_error
from bnstudio.inference.methods import iter_posteriors, joint_answer
from bnstudio.inference.query import Query
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import Job
from bnstudio.model.network import Network
from bnstudio.model.problems import not_filled_in_notices
from bnstudio.text import listing, quoted

MOST_OUTCOMES_WRITTEN = 12
_MOST_OUTCOMES = 2**16
EVIDENCE = Math(Name("P"), "(", Name("e"), ")")


@dataclass(frozen=True)
class WorkedProblem:
    network: Network
    query: Query
    prune: bool
    fractions: bool
    job: Job
    reworded: tuple[str, ...] = ()
    """How the user's own query became this one."""

    @cached_property
    def one_number(self) -> bool:
        """Whether the other outcomes are not needed, or too many, to work out too."""
        query = self.query
        many = entries_over(self.network, query.targets) > _MOST_OUTCOMES
        return query.asks_one_number and (many or not query.evidence)

    @cached_property
    def fixed(self) -> Mapping[str, str]:
        """The states that are sliced out of every table."""
        return {**(self.query.event if self.one_number else {}), **self.query.evidence}

    @cached_property
    def free(self) -> tuple[str, ...]:
        return tuple(target for target in self.query.targets if target not in self.fixed)

    @cached_property
    def relevant(self) -> list[str]:
        """Parents first."""
        dag = self.network.dag
        needed = (
            dag.with_ancestors([*self.query.targets, *self.fixed]) if self.prune else dag.parents
        )
        return [variable for variable in dag.topological_order if variable in needed]

    @cached_property
    def hidden(self) -> list[str]:
        return [v for v in self.relevant if v not in self.fixed and v not in self.free]

    @cached_property
    def pruned(self) -> tuple[str, ...]:
        relevant = set(self.relevant)
        return tuple(variable for variable in self.network if variable not in relevant)

    def table(self, variable: str) -> Factor:
        return table_factor(self.network, variable, self.fixed, fractions=self.fractions)

    def joint_symbol(self, states: Mapping[str, str] | None = None) -> Math:
        mentioned = dict.fromkeys([*self.query.targets, *self.query.evidence])
        return p(mentioned, (), {**self.fixed, **(states or {})})

    def roles(self) -> dict[str, Tag]:
        tags = dict.fromkeys(self.pruned, Tag("pruned", "faded"))
        tags |= dict.fromkeys(self.hidden, Tag("hidden", "plain"))
        tags |= dict.fromkeys(self.query.evidence, Tag("evidence", "finding"))
        return tags | dict.fromkeys(self.query.targets, Tag("query", "accent"))

    def focus(self) -> Focus:
        return Focus(self.roles())

    def sorting_blocks(self) -> list[Block]:
        evidence, barren = self.query.evidence, self.pruned
        blocks: list[Block] = [
            Bullets(
                [
                    Paragraph(Strong("Query: "), *variables_in_prose(self.query.targets)),
                    Paragraph(
                        Strong("Evidence: "), terms(evidence, evidence) if evidence else "none"
                    ),
                    Paragraph(Strong("Hidden: "), *variables_in_prose(self.hidden)),
                    *[Paragraph(Strong("Pruned: "), *variables_in_prose(barren))] * bool(barren),
                ]
            )
        ]
        nodes = [self.network.node(name) for name in self.relevant]
        if labelled := [f"{n.name} is {quoted(n.label)}" for n in nodes if not n.title_shows_name]:
            blocks.append(Paragraph(f"On the canvas, {listing(labelled, 12)}."))
        if barren:
            why = "A hidden variable that is no ancestor of the query or the evidence can go: "
            blocks.append(Paragraph(why + "summed over its states, its table gives 1."))
        elif not self.prune:
            blocks.append(Paragraph("Pruning is off, so every variable is kept."))
        return blocks

    def joint_by_engine(self) -> Factor | None:
        """P(free, fixed), for when the working is too long to do in full. None if too costly."""
        try:
            if not self.free:
                return Factor(Math(), (), np.array(self._probability_of(self.fixed), dtype=object))
            if entries_over(self.network, self.free) > _MOST_OUTCOMES:
                return None
            answer = joint_answer(self.network, self.free, self.fixed, InferenceOptions(), self.job)
        except TooCostly:
            return None
        shares = np.array([Decimal(repr(share)) for share in answer.array.ravel().tolist()])
        values = shares.reshape(answer.array.shape) * Decimal(answer.log_evidence).exp()
        return Factor(Math(), self.free, values)

    def solution(
        self,
        method: str,
        steps: Sequence[Step],
        joint: Factor | None,
        last_titles: tuple[str, str],
        facts: Mapping[str, object],
        notices: tuple[str, ...] = (),
    ) -> Solution:
        """`steps` lead to `joint`. The query's class goes before them, and the division after."""
        network, query = self.network, self.query
        first = Step(
            "How hard is it?",
            lambda: [
                *map(Paragraph, self.reworded),
                *difficulty_blocks(network, query, fractions=self.fractions),
            ],
            self.focus,
        )
        if joint is None:
            refusal = Paragraph(
                "The answer is too costly to compute exactly, or too large to list."
            )
            last, answer = [Step("No answer", lambda: [refusal], self.focus)], {}
        else:
            total = self._total(joint)
            last = [
                Step(last_titles[0], lambda: self._total_blocks(joint, total), self.focus),
                Step(last_titles[1], lambda: self._division_blocks(joint, total), self.focus),
            ]
            answer = self._answer(joint, total)
        uniform = not_filled_in_notices(v for v in self.relevant if not network.node(v).filled_in)
        difficulty, every = classify(network, query), [first, *steps, *last]
        return Solution(
            query,
            method,
            difficulty,
            self.pruned,
            every,
            answer,
            uniform + notices,
            facts,
        )

    @property
    def _contradicted(self) -> bool:
        return any(
            self.query.evidence.get(name, state) != state
            for name, state in self.query.event.items()
        )

    def _probability_of(self, states: Mapping[str, str]) -> Decimal:
        try:
            [(found, _)] = iter_posteriors(self.network, (), states, InferenceOptions(), self.job)
        except ImpossibleEvidence:
            return Decimal(0)
        return Decimal(found.log_evidence).exp()

    def _total(self, joint: Factor) -> Number:
        total: Number = joint.summed_to((), Math()).at({})
        if self.one_number:
            total = type(total)(
                self._probability_of(self.query.evidence) if self.query.evidence else 1
            )
        if not total:
            raise minimal_conflict_error(self.network, self.query.evidence, self.job)
        return total

    def _answer(self, joint: Factor, total: Number) -> dict[tuple[str, ...], Number]:
        answer = {}
        for row, value in enumerate(joint.values.flat):
            states = {
                **self.fixed,
                **states_of(self.network, case_at(self.network, self.free, row)),
            }
            answer[tuple(states[target] for target in self.query.targets)] = value / total
            if self._contradicted:
                answer[tuple({**states, **self.query.event}[t] for t in self.query.targets)] = (
                    0 * total
                )
        return answer

    def _total_blocks(self, joint: Factor, total: Number) -> list[Block]:
        if not self.query.evidence:
            return [
                Paragraph("There is no evidence, so ", Math(EVIDENCE, " = ", Upright("1")), ".")
            ]
        given = p(self.query.evidence, (), self.query.evidence)
        if self.one_number:
            note = "The query has too many outcomes to add up, so the same is done without it."
            return [Paragraph(note), Formula(Math(given, " = ", number_in_full(total)))]
        parts = joined(map(number, joint.values.flat), " + ", most=MOST_OUTCOMES_WRITTEN)
        adding = Math(" = ", parts) if joint.values.size > 1 else Math()
        return [Formula(Math(EVIDENCE, " = ", given, adding, " = ", number_in_full(total)))]

    def _division_blocks(self, joint: Factor, total: Number) -> list[Block]:
        network, query = self.network, self.query
        blocks: list[Block] = []
        if query.evidence:
            alpha = Math(
                Name("α"), " = ", Ratio(Math(Upright("1")), EVIDENCE), " = ", number(1 / total)
            )
            blocks.append(
                Paragraph("Divide by ", EVIDENCE, ", which is to multiply by ", alpha, ".")
            )
        if seen := [target for target in query.targets if target in query.evidence]:
            blocks.append(
                Paragraph(
                    "Any other state of ",
                    *variables_in_prose(seen),
                    " contradicts the evidence, and has probability 0.",
                )
            )
        if self._contradicted:
            return [*blocks, Formula(Math(p_of_query(query), " = ", Upright("0")))]
        cases = [
            case_at(network, self.free, row)
            for row in range(min(joint.values.size, _MOST_OUTCOMES))
        ]
        cases = [
            case
            for case in cases
            if all(query.event.get(v, s) == s for v, s in states_of(network, case).items())
        ]
        if len(cases) > MOST_OUTCOMES_WRITTEN:
            posterior = replace(joint, values=joint.values / total)
            columns = [(self.joint_symbol(), joint), (p_of_query(query, {}), posterior)]
            return [*blocks, factor_table(network, self.free, columns[not query.evidence :])]
        lines = []
        for case in cases:
            value, symbol = (
                joint.at(case),
                p_of_query(query, {**self.fixed, **states_of(network, case)}),
            )
            division = (
                Math(" = ", Ratio(number(value), number(total))) if query.evidence else Math()
            )
            lines.append(Math(symbol, division, " = ", number_in_full(value / total)))  # type: ignore[operator]
        return [*blocks, Formula(*lines)]
