"""Exercises that the graph alone answers."""

from collections.abc import Sequence

from bnstudio.classroom import independence
from bnstudio.classroom.practice.marking import Mark
from bnstudio.classroom.practice.posed import Posed
from bnstudio.classroom.solutions.difficulty import MEANINGS, classify, difficulty_blocks, reason
from bnstudio.documents.render.text import plain
from bnstudio.documents.symbols import p_of_query, power_of_k, variables_in_prose
from bnstudio.documents.tree import Block, Heading, Inline, Math, Name, Paragraph, table_of
from bnstudio.errors import Error, InvalidQuery
from bnstudio.inference.cost import Cost, best_cost, elimination_cost
from bnstudio.inference.notation import parse_order
from bnstudio.text import big_number, listing


class Classify(Posed):
    title, choices = "Classify a query", tuple(MEANINGS)

    def _prepare(self) -> None:
        self._kind = classify(self.network, self.query)

    def _wording(self) -> list[Block]:
        options = listing(self.choices, conjunction="or")
        return [Paragraph("How hard is ", p_of_query(self.query), f": {options}?")]

    def solution(self) -> list[Block]:
        return difficulty_blocks(self.network, self.query, fractions=self.fractions)

    def _mark(self, answers: list[str]) -> Mark:
        right = answers[0] == self._kind
        return Mark(
            right,
            f"It is {'' if right else 'not '}{answers[0]}. "
            f"{plain(reason(self.network, self.query))}",
            None if right else 0,
        )


class Independent(Posed):
    title, choices = "Independent or not", ("yes", "no")

    def _prepare(self) -> None:
        if len(self.query.targets) != 2:
            raise InvalidQuery(
                "A question of independence needs two variables, as in P(X, Y | Z=z)."
            )
        self._one, self._other = self.query.targets
        self._found = independence.of_pair(
            self.network, self._one, self._other, list(self.query.evidence)
        )

    def _wording(self) -> list[Block]:
        pair = independence.pair_in_prose(self._one, self._other, list(self.query.evidence))
        return [Paragraph("Take ", *pair, ". Does the graph make them independent?")]

    def solution(self) -> list[Block]:
        return [block for s in self._found.steps for block in (Heading(s.title, 3), *s.blocks)]

    def _mark(self, answers: list[str]) -> Mark:
        found, right = self._found, (answers[0] == "yes") == self._found.separated
        if not found.separated:
            path = next(path for path in found.paths if path.open)
            colliders = [j for j in path.junctions if j.kind == "collider"]
            why = f"No: the path {plain(independence.path_as_math(self.network, path))} is open."
        elif found.paths:
            colliders = [j for j in found.paths[0].junctions if j.blocks]
            why = (
                "Yes: every path is blocked. Take "
                f"{plain(independence.path_as_math(self.network, found.paths[0]))}."
            )
        else:
            colliders, why = [], "Yes: no path joins them."
        details = "".join(f" {plain(independence.junction_in_prose(j))}" for j in colliders[:1])
        return Mark(right, why + details, None if right else 0)


class Cheaper(Posed):
    title, cells = "Find a cheaper order", ("Order",)

    def _prepare(self) -> None:
        self._given = self._cost(self.exercise.order)
        self._best, self._proven = best_cost(self.network, self.query, prune=self.exercise.prune)
        if _price(self._best) >= _price(self._given):
            raise InvalidQuery(
                f"No cheaper order than {listing(self._given.order) or 'none'} is known "
                f"for {self.query}."
            )

    def _wording(self) -> list[Block]:
        order = variables_in_prose(self._given.order, most=200)
        return [
            Paragraph(
                "To find ",
                p_of_query(self.query),
                f" {self._pruning()}, someone sums out ",
                *order,
                ", in that order. Find a cheaper order: one with a smaller largest product or, "
                "failing that, a smaller total.",
            )
        ]

    def solution(self) -> list[Block]:
        blocks: list[Block] = []
        for lead, cost in (
            ("The order given", self._given),
            ("The best order" if self._proven else "A better one", self._best),
        ):
            rows: list[list[Inline]] = [
                [
                    Math(Name(s.variable)),
                    listing(s.product_scope),
                    power_of_k(s.product_variables),
                    big_number(s.product_entries),
                ]
                for s in cost.steps
            ]
            blocks += [
                Paragraph(f"{lead}: {_in_words(cost)}."),
                table_of(["Sum out", "Product over", "Size", "Entries"], rows, 3),
            ]
        return blocks

    def _mark(self, answers: list[str]) -> Mark:
        try:
            cost = self._cost(parse_order(self.network, answers[0]))
        except Error as error:
            return Mark(False, str(error), 0)
        if _price(cost) < _price(self._given):
            better = (
                f" It can be cheaper still: {_in_words(self._best)}."
                if _price(self._best) < _price(cost)
                else ""
            )
            return Mark(
                True, f"Yours has {_in_words(cost)}, against {_in_words(self._given)}.{better}"
            )
        worst = max(cost.steps, key=lambda step: step.product_entries)
        why = (
            f"Summing out {worst.variable} at step {cost.steps.index(worst) + 1} joins "
            f"{listing(worst.product_scope)}."
        )
        return Mark(
            False,
            f"Yours has {_in_words(cost)}; the order given has {_in_words(self._given)}. {why}",
            0,
        )

    def _cost(self, order: Sequence[str]) -> Cost:
        return elimination_cost(self.network, self.query, order, prune=self.exercise.prune)


def _price(cost: Cost) -> tuple[int, int]:
    return cost.largest_entries, cost.total_entries


def _in_words(cost: Cost) -> str:
    return (
        f"a largest product of {big_number(cost.largest_entries)} entries and a total of "
        f"{big_number(cost.total_entries)}"
    )
