"""Variable elimination, a step at a time, with every product written out."""

import itertools
import re
from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from bnstudio.classroom.solutions.factors import Factor, entries_over, factor_table, product
from bnstudio.classroom.solutions.solution import Solution, Step
from bnstudio.classroom.solutions.worked_problem import WorkedProblem
from bnstudio.documents.focus import Edge, Focus, Tag
from bnstudio.documents.render.text import plain
from bnstudio.documents.symbols import (
    equation,
    function,
    joined,
    p_of_table,
    power_of_k,
    sum_over,
    variables_in_prose,
)
from bnstudio.documents.tree import Block, Formula, Inline, Math, Name, Paragraph, Table
from bnstudio.inference.cost import Cost, elimination_cost
from bnstudio.inference.query import Query
from bnstudio.text import big_number, counted

MOST_STEPS = 300
_MOST_ENTRIES, _MOST_FRACTIONS = 400_000, 40_000
_MOST_FACTORS_WRITTEN = 30
_MOST_COLUMNS = 4
_WIDEST_HEADING = 84
"""In characters, once wrapped. Past it, factors are known by their places in the formula."""


class Worked(NamedTuple):
    variable: str
    factors: list[Factor]
    product: Factor
    result: Factor


def affordable(setting: WorkedProblem, steps: int, multiplications: int) -> bool:
    """Whether so much working is worth doing in full. Reading the tables counts too."""
    tables = sum(setting.network.table(variable).size for variable in setting.relevant)
    most = _MOST_FRACTIONS if setting.fractions else _MOST_ENTRIES
    return (
        steps <= MOST_STEPS
        and multiplications + tables <= most
        and len(setting.relevant) <= 10 * MOST_STEPS
    )


class Elimination:
    def __init__(
        self,
        setting: WorkedProblem,
        order: Sequence[str] | None,
        heuristic: str = "auto",
        *,
        partial: bool = False,
    ) -> None:
        self._setting = setting
        network, query = setting.network, Query(setting.query.targets, setting.fixed)
        self.cost: Cost = elimination_cost(
            network,
            query,
            order,
            heuristic,
            prune=setting.prune,
            partial=partial,
            job=setting.job,
        )
        # A partial order may be left from another query, so what it skips is no news.
        self.notices = () if partial else self.cost.notices
        work = sum(step.product_entries * len(step.factors) for step in self.cost.steps)
        work += entries_over(network, setting.free) * len(self.cost.last_factors)
        narrow = max(self.cost.largest_variables, len(setting.free)) <= 30
        self.affordable = narrow and affordable(setting, len(self.cost.steps), work)

    @cached_property
    def working(self) -> tuple[list[Worked], list[Factor]]:
        """Each step, and the factors that are left at the end."""
        setting, steps = self._setting, []
        factors: dict[str | int, Factor] = {v: setting.table(v) for v in setting.relevant}
        for number, step in enumerate(self.cost.steps):
            setting.job.check()
            taken = [factors.pop(factor) for factor in step.factors]
            # With the summed variable last, the rows that add up stand together.
            whole = product(setting.network, taken, (*step.result_scope, step.variable))
            symbol = function("f", str(number + 1), step.result_scope)
            factors[number] = whole.summed_to(step.result_scope, symbol)
            steps.append(Worked(step.variable, taken, whole, factors[number]))
        return steps, [factors[factor] for factor in self.cost.last_factors]

    def joint(self) -> Factor | None:
        if not self.affordable:
            return self._setting.joint_by_engine()
        return product(self._setting.network, self.working[1], self._setting.free)

    def steps(self, joint: Factor | None) -> list[Step]:
        first = Step("Set out the factors", self._opening_blocks, partial(self._focus, -1))
        if not self.affordable:
            return [
                first,
                Step("Outline", lambda: self._outline_blocks(joint), self._setting.focus),
            ]
        middle = [
            Step(
                f"Step {at + 1}: sum out {variable}",
                partial(self.step_blocks, at),
                partial(self._focus, at),
            )
            for at, variable in enumerate(self.cost.order)
        ]
        assert joint
        last = Step(
            "Multiply what is left",
            lambda: self._closing_blocks(joint),
            partial(self._focus, len(middle)),
        )
        return [first, *middle, last]

    def step_blocks(self, at: int) -> list[Block]:
        network, (variable, factors, whole, result) = self._setting.network, self.working[0][at]
        name, size = Math(Name(variable)), counted(whole.values.size, "entry", "entries")
        return [
            Formula(Math(result.symbol, " = ", sum_over(variable), " ", _symbols(factors))),
            Paragraph(
                "Multiply the factors that mention ",
                name,
                f": {size}, or ",
                power_of_k(len(whole.variables)),
                ".",
            ),
            self._product_table(factors, whole, "product"),
            Paragraph("Add the rows that differ only in ", name, ". The result is not normalised."),
            factor_table(network, result.variables, [(result.symbol, result)]),
        ]

    def _product_table(self, factors: list[Factor], whole: Factor, title: Inline) -> Table:
        shown = factors if len(factors) <= _MOST_COLUMNS else []
        columns: list[tuple[Inline, Factor]] = [(factor.symbol, factor) for factor in shown]
        widths = (max(map(len, re.split("[|,] ", plain(title)))) for title, _ in columns)
        if len(shown) > 1 and sum(widths) + len("".join(whole.variables)) > _WIDEST_HEADING:
            columns = [
                (f"{place} factor", f) for place, f in zip(("1st", "2nd", "3rd", "4th"), shown)
            ]
        columns += [(title, whole)] * (len(shown) != 1)
        return factor_table(self._setting.network, whole.variables, columns)

    def _opening_blocks(self) -> list[Block]:
        setting, cost = self._setting, self.cost
        tables = joined(
            (p_of_table(setting.network, v, setting.fixed) for v in setting.relevant),
            " ",
            most=_MOST_FACTORS_WRITTEN,
        )
        sums = joined(map(sum_over, reversed(cost.order)), " ", most=12)
        blocks = [
            *setting.sorting_blocks(),
            equation(setting.joint_symbol(), sums, " ", tables),
        ]
        if cost.steps:
            order = variables_in_prose(cost.order, last=", ")
            blocks.append(Paragraph("The order is ", *order, f". {self._saving()}"))
        return blocks

    def _saving(self) -> str:
        setting, cost = self._setting, self.cost
        own = sum(step.product_entries * (len(step.factors) - 1) for step in cost.steps)
        own += entries_over(setting.network, setting.free) * (len(cost.last_factors) - 1)
        naive = cost.naive_entries * (len(setting.relevant) - 1)
        against = f"against {big_number(naive)}" if own < naive else "the same as"
        return (
            f"It takes {counted(own, 'multiplication')}, {against} for summing everything at once. "
            f"Its largest product has {counted(cost.largest_entries, 'entry', 'entries')}"
            + f", against {big_number(cost.naive_entries)}"
            * (cost.largest_entries < cost.naive_entries)
            + "."
        )

    def _closing_blocks(self, joint: Factor) -> list[Block]:
        symbol, left = self._setting.joint_symbol(), self.working[1]
        return [
            Formula(Math(symbol, " = ", _symbols(left))),
            self._product_table(left, joint, "product"),
        ]

    def _outline_blocks(self, joint: Factor | None) -> list[Block]:
        setting, steps = self._setting, self.cost.steps

        def row(at: int) -> list[Inline]:
            step = steps[at]
            return [
                str(at + 1),
                Math(Name(step.variable)),
                big_number(step.product_entries),
                big_number(step.result_entries),
            ]

        size = f"{counted(len(steps), 'step')} and {big_number(self.cost.total_entries)} entries"
        blocks: list[Block] = [
            Paragraph(
                f"This solution is too large to read in full, with {size}. Here is its outline."
            ),
            Table(["Step", "Sum out", "Product", "Result"], len(steps), row, 2),
        ]
        if joint:
            blocks.append(
                factor_table(setting.network, setting.free, [(setting.joint_symbol(), joint)])
            )
        return blocks

    @cached_property
    def _new_edges(self) -> list[list[Edge]]:
        """The edges that moralising adds to the arrows, and then those that each step fills in."""
        setting, network = self._setting, self._setting.network
        joined_pairs = {frozenset(arrow) for arrow in network.dag.arrows}

        def new_among(variables: Sequence[str]) -> list[Edge]:
            pairs = [
                p for p in itertools.combinations(variables, 2) if frozenset(p) not in joined_pairs
            ]
            joined_pairs.update(map(frozenset, pairs))
            return pairs

        spouses = (
            [p for p in network.parents(v) if p not in setting.fixed] for v in setting.relevant
        )
        moral = [edge for parents in spouses for edge in new_among(parents)]
        return [
            moral,
            *(new_among(step.result_scope) for step in self.cost.steps if self.affordable),
        ]

    def _focus(self, at: int) -> Focus:
        tags, gone = self._setting.roles(), set(self.cost.order[: max(at, 0)])
        tags |= dict.fromkeys(gone, Tag("summed out", "faded"))
        for step in self.cost.steps[at : at + 1] if at >= 0 else ():
            tags |= dict.fromkeys(step.result_scope, Tag("in the product", "accent"))
            tags[step.variable] = Tag("summing out", "problem")
        moral, *fills = (
            [e for e in edges if gone.isdisjoint(e)] for edges in self._new_edges[: at + 2]
        )
        return Focus(tags, moral, [edge for edges in fills for edge in edges])


def by_elimination(setting: WorkedProblem, elimination: Elimination) -> Solution:
    joint, cost = elimination.joint(), elimination.cost
    titles, facts = ("Add up to get P(e)", "Normalise"), {"order": cost.order}
    return setting.solution(
        "elimination", elimination.steps(joint), joint, titles, facts, elimination.notices
    )


def joint_by_any_means(setting: WorkedProblem) -> Factor | None:
    """Exact fractions need the working; decimals come faster from the engine."""
    return Elimination(setting, None).joint() if setting.fractions else setting.joint_by_engine()


def _symbols(factors: Sequence[Factor]) -> Math:
    return joined((factor.symbol for factor in factors), " ", most=_MOST_FACTORS_WRITTEN)
