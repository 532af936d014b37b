"""Exercises that the graph alone answers."""

from collections.abc import Sequence
from random import Random

from bnstudio.classroom import independence
from bnstudio.classroom.practice.posed import Draft, Mark, Posed
from bnstudio.classroom.solutions.difficulty import MEANINGS, classify, difficulty_blocks, reason
from bnstudio.classroom.solutions.solution import in_sequence
from bnstudio.documents.render.text import plain
from bnstudio.documents.symbols import p_of_query, power_of_k, variables_in_prose
from bnstudio.documents.tree import Block, Inline, Math, Name, Paragraph, Table
from bnstudio.errors import Error, InvalidQuery
from bnstudio.graph.separation import connected_to
from bnstudio.inference.cost import Cost, best_cost, elimination_cost
from bnstudio.inference.notation import parse_order
from bnstudio.model import Exercise, Network
from bnstudio.text import big_number, listing


class Classify(Posed):
    title, choices = "Classify a query", tuple(MEANINGS)

    @staticmethod
    def make_up(network: Network, draft: Draft, rng: Random) -> Exercise | None:
        target, given, case = draft.target, draft.given, draft.case
        wish = rng.random() if draft.relaxed else draft.wish
        if wish < 0.15:
            if not len(case) == len(network) <= 8:
                return None
            return Exercise("classify", network.variables, {}, {n: case[n] for n in network})
        parents = {parent: case[parent] for parent in network.parents(target)}
        evidence = parents if wish < 0.35 else parents | given if wish < 0.7 else given
        if wish >= 0.35 and evidence.keys() == parents.keys():
            return None
        return Exercise("classify", (target,), evidence, {target: case[target]})

    def _prepare(self) -> None:
        self._kind = classify(self.network, self.query)
        self.gives_numbers = self._kind != "computed"

    def _wording(self) -> list[Block]:
        options = listing(self.choices, conjunction="or")
        return [Paragraph("How hard is ", p_of_query(self.query), f": {options}?")]

    def solution(self) -> list[Block]:
        blocks = difficulty_blocks(self.network, self.query, fractions=self.fractions)
        return [*blocks, *map(Paragraph, self.notices)]

    def _mark(self, answers: list[str]) -> Mark:
        right = answers[0] == self._kind
        verdict = f"It is {answers[0]}." if right else f"It is not {answers[0]}."
        why = plain(reason(self.network, self.query))
        return Mark(right, f"{verdict} {why}", None if right else 0)


class Independent(Posed):
    title, choices = "Independent or not", ("yes", "no")

    @staticmethod
    def make_up(network: Network, draft: Draft, rng: Random) -> Exercise | None:
        one, given = draft.target, draft.given
        adjacent = {*network.parents(one), *network.children(one), *given}
        joined, wants_joined = connected_to(network.dag, one, given), draft.wish >= 0.5
        for other in draft.others:
            if other not in adjacent and (draft.relaxed or (other in joined) == wants_joined):
                return Exercise("independence", (one, other), given)
        return None

    def _prepare(self) -> None:
        if len(self.query.targets) != 2:
            raise InvalidQuery(
                "A question of independence needs two variables, as in P(X, Y | Z=z)."
            )
        one, other = self.query.targets
        self._found = independence.of_pair(self.network, one, other, self.query.evidence)

    def _wording(self) -> list[Block]:
        pair = independence.pair_in_prose(self.query.targets, self.query.evidence)
        return [Paragraph("Take ", *pair, ". Does the graph make them independent?")]

    def solution(self) -> list[Block]:
        return in_sequence(self._found.steps, 3)

    def _mark(self, answers: list[str]) -> Mark:
        found, right = self._found, (answers[0] == "yes") == self._found.separated
        if not found.paths:
            return Mark(right, "Yes: no path joins them.", None if right else 0)
        path = next((path for path in found.paths if path.open), found.paths[0])
        written = plain(independence.path_as_math(self.network, path))
        if path.open:
            why = f"No: the path {written} is open."
            telling = [junction for junction in path.junctions if junction.kind == "collider"]
        else:
            why = f"Yes: every path is blocked. Take {written}."
            telling = [junction for junction in path.junctions if junction.blocks]
        if telling:
            why += f" {plain(independence.junction_in_prose(telling[0]))}"
        return Mark(right, why, None if right else 0)


class Cheaper(Posed):
    title, cells, prompt = "Find a cheaper order", ("Order",), "Names, with commas between"

    @staticmethod
    def make_up(network: Network, draft: Draft, rng: Random) -> Exercise | None:
        if not (cost := draft.cost(network)):
            return None
        order = tuple(rng.sample(cost.order, len(cost.order)))
        return Exercise("order", (draft.target,), draft.given, order=order)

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
        ending = (
            ", in that order. Find a cheaper order: one with a smaller largest product or, "
            "failing that, a smaller total."
        )
        how = f" {self._pruning()}, someone sums out "
        return [Paragraph("To find ", p_of_query(self.query), how, *order, ending)]

    def solution(self) -> list[Block]:
        lead = "The best order" if self._proven else "A better one"
        return [*_cost_blocks("The order given", self._given), *_cost_blocks(lead, self._best)]

    def _mark(self, answers: list[str]) -> Mark:
        try:
            cost = self._cost(parse_order(self.network, answers[0]))
        except Error as error:
            return Mark(False, str(error), 0)
        if _price(cost) < _price(self._given):
            message = f"Yours has {_in_words(cost)}, against {_in_words(self._given)}."
            if _price(self._best) < _price(cost):
                message += f" It can be cheaper still: {_in_words(self._best)}."
            return Mark(True, message)
        worst = max(cost.steps, key=lambda step: step.product_entries)
        why = (
            f"Summing out {worst.variable} at step {cost.steps.index(worst) + 1} joins "
            f"{listing(worst.product_scope)}."
        )
        both = f"Yours has {_in_words(cost)}; the order given has {_in_words(self._given)}."
        return Mark(False, f"{both} {why}", 0)

    def _cost(self, order: Sequence[str]) -> Cost:
        return elimination_cost(self.network, self.query, order, prune=self.exercise.prune)


def _cost_blocks(lead: str, cost: Cost) -> list[Block]:
    def row(at: int) -> list[Inline]:
        step = cost.steps[at]
        sizes = power_of_k(step.product_variables), big_number(step.product_entries)
        return [Math(Name(step.variable)), listing(step.product_scope), *sizes]

    table = Table(["Sum out", "Product over", "Size", "Entries"], len(cost.steps), row, 3)
    return [Paragraph(f"{lead}: {_in_words(cost)}."), table]


def _price(cost: Cost) -> tuple[int, int]:
    return cost.largest_entries, cost.total_entries


def _in_words(cost: Cost) -> str:
    return (
        f"a largest product of {big_number(cost.largest_entries)} entries and a total of "
        f"{big_number(cost.total_entries)}"
    )
