"""The junction tree, drawn, with its messages one at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from bnstudio.classroom.solutions.by_elimination import affordable, joint_by_any_means
from bnstudio.classroom.solutions.factors import (
    Factor,
    entries_over,
    factor_table,
    product,
    table_factor,
)
from bnstudio.classroom.solutions.solution import Solution, Step
from bnstudio.classroom.solutions.worked_problem import WorkedProblem
from bnstudio.documents.focus import Focus, Tag
from bnstudio.documents.render.shapes import box_size
from bnstudio.documents.symbols import function, joined, sum_over, variables_in_prose
from bnstudio.documents.tree import (
    Block,
    Box,
    Figure,
    Formula,
    Inline,
    Link,
    Math,
    Paragraph,
    Table,
    Upright,
)
from bnstudio.errors import TooCostly
from bnstudio.graph.dag import Dag
from bnstudio.inference.compile.compiled import Numbered
from bnstudio.inference.exact.budget import Budget
from bnstudio.inference.exact.junction_tree import JunctionTree
from bnstudio.layout.layered import layered
from bnstudio.text import big_number, counted, listing

_MOST_CLIQUES_DRAWN = 12


def by_junction_tree(setting: WorkedProblem) -> Solution:
    """The tree is built once for all queries, so nothing is pruned."""
    setting = replace(setting, prune=False)
    titles = ("Add up to get P(e)", "Normalise")
    try:
        tree = JunctionTree(Numbered(setting.network), {}, Budget(), setting.job)
    except TooCostly as error:
        refusal = Paragraph(f"There is no tree to show. {error}")
        steps, joint = (
            [Step("The cliques", lambda: [refusal])],
            joint_by_any_means(replace(setting, prune=True)),
        )
        return setting.solution("junction-tree", steps, joint, titles, {})
    passing = _Passing(setting, tree)
    joint = passing.joint() or joint_by_any_means(replace(setting, prune=True))
    facts = {"cliques": [clique.variables for clique in tree.cliques]}
    return setting.solution("junction-tree", passing.steps(joint), joint, titles, facts)


class _Passing:
    def __init__(self, setting: WorkedProblem, tree: JunctionTree) -> None:
        self._setting, self._tree, self._schedule = setting, tree, tree.schedule
        network = setting.network
        self._neighbours: list[list[int]] = [[] for _ in tree.cliques]
        for sender, receiver in self._schedule:
            self._neighbours[receiver].append(sender)
        self._sizes = [entries_over(network, clique.variables) for clique in tree.cliques]
        work = sum(
            size * len(around) * (len(around) + len(clique.tables))
            for size, around, clique in zip(self._sizes, self._neighbours, tree.cliques)
        )
        self._affordable = affordable(setting, len(self._schedule), work + max(self._sizes))
        # One-state variables are in no clique, and are as good as observed.
        self._fixed = {n.name: n.states[0] for n in network.nodes if len(n.states) == 1} | dict(
            setting.fixed
        )
        holding = (
            at
            for at, clique in enumerate(tree.cliques)
            if set(setting.free) <= set(clique.variables)
        )
        self._home = min(holding, key=self._sizes.__getitem__, default=None)
        self._messages: dict[tuple[int, int], Factor] = {}
        if self._affordable:
            self._pass_messages()

    def joint(self) -> Factor | None:
        if not self._affordable or self._home is None:
            return None
        summed = self._combined(
            self._home, self._inputs(self._home, None), self._setting.free, Math()
        )
        return product(self._setting.network, [summed], self._setting.free)

    def steps(self, joint: Factor | None) -> list[Step]:
        steps = [Step("The cliques", self._clique_blocks, self._setting.focus)]
        for at, (sender, receiver) in enumerate(self._schedule if self._affordable else ()):
            way = "Inward" if at < len(self._schedule) // 2 else "Outward"
            title = f"{way}: clique {sender + 1} to {receiver + 1}"
            steps.append(
                Step(
                    title,
                    partial(self._message_blocks, sender, receiver),
                    partial(self._focus, sender, receiver),
                )
            )
        if joint:
            steps.append(
                Step("Read off the query", lambda: self._reading_blocks(joint), self._setting.focus)
            )
        return steps

    @cached_property
    def _tables(self) -> list[list[Factor]]:
        network, fractions = self._setting.network, self._setting.fractions
        return [
            [table_factor(network, v, self._fixed, fractions=fractions) for v in c.tables]
            for c in self._tree.cliques
        ]

    def _pass_messages(self) -> None:
        for sender, receiver in self._schedule:
            self._setting.job.check()
            over = [v for v in self._separator(sender, receiver) if v not in self._fixed]
            inputs = self._inputs(sender, receiver)
            symbol = function("m", f"{sender + 1}→{receiver + 1}", over)
            self._messages[sender, receiver] = self._combined(sender, inputs, over, symbol)

    def _inputs(self, clique: int, but: int | None) -> list[Factor]:
        return self._tables[clique] + [
            self._messages[n, clique] for n in self._neighbours[clique] if n != but
        ]

    def _combined(
        self, clique: int, inputs: list[Factor], kept: Sequence[str], symbol: Math
    ) -> Factor:
        return product(self._setting.network, inputs, self._free_in(clique)).summed_to(kept, symbol)

    def _free_in(self, clique: int) -> list[str]:
        return [v for v in self._tree.cliques[clique].variables if v not in self._fixed]

    def _separator(self, one: int, other: int) -> tuple[str, ...]:
        separators = self._tree.separators
        return separators[one, other] if (one, other) in separators else separators[other, one]

    def _formula(self, symbol: Math, clique: int, kept: Sequence[str], but: int | None) -> Formula:
        summed = [variable for variable in self._free_in(clique) if variable not in kept]
        inputs = joined((factor.symbol for factor in self._inputs(clique, but)), " ", most=20)
        return Formula(
            Math(
                symbol,
                " = ",
                Math(sum_over(*summed), " ") if summed else Math(),
                inputs if inputs.atoms else Upright("1"),
            )
        )

    def _clique_blocks(self) -> list[Block]:
        cliques = self._tree.cliques

        def row(at: int) -> list[Inline]:
            variables, tables = cliques[at]
            return [
                str(at + 1),
                listing(variables, 8),
                listing(tables, 8),
                big_number(self._sizes[at]),
            ]

        lead = (
            f"Elimination makes {counted(len(cliques), 'clique')}, and each table goes to one that "
            "holds its variables. Messages go inward to the last clique and then back out, after "
            "which every clique knows its own variables' posterior. "
        )
        if not self._affordable:
            lead += "The messages are too many or too large to read, so this is an outline. "
        if len(cliques) > _MOST_CLIQUES_DRAWN:
            lead += "Only part of the tree is drawn."
        table = Table(["Clique", "Variables", "Tables", "Entries"], len(cliques), row, 3)
        return [Paragraph(lead), self._figure(len(cliques) - 1, None), table]

    def _message_blocks(self, sender: int, receiver: int) -> list[Block]:
        message = self._messages[sender, receiver]
        return [
            self._figure(sender, receiver),
            self._formula(message.symbol, sender, message.variables, receiver),
            factor_table(self._setting.network, message.variables, [(message.symbol, message)]),
        ]

    def _reading_blocks(self, joint: Factor) -> list[Block]:
        setting, home = self._setting, self._home
        table = factor_table(setting.network, setting.free, [(setting.joint_symbol(), joint)])
        if home is None:
            targets = variables_in_prose(setting.free)
            return [
                Paragraph(
                    "No clique holds ", *targets, " together, so this comes from elimination."
                ),
                table,
            ]
        lead = Paragraph(
            f"Clique {home + 1} holds the query. Multiply its tables and all its messages."
        )
        working = (
            [self._formula(setting.joint_symbol(), home, setting.free, None)]
            if self._affordable
            else []
        )
        return [lead, *working, table]

    def _figure(self, centre: int, receiver: int | None) -> Figure:
        """The cliques nearest to `centre`, with the root at the top."""
        near = [centre] if receiver is None else [centre, receiver]
        for clique in near:
            near += [n for n in self._neighbours[clique] if n not in near][
                : _MOST_CLIQUES_DRAWN - len(near)
            ]
        near.sort()
        edges = [
            (child, parent)
            for child in near
            for parent in near
            if (child, parent) in self._tree.separators
        ]
        lines = {at: (f"{at + 1}", *_in_pairs(self._tree.cliques[at].variables)) for at in near}
        dag = Dag(
            {str(at): tuple(str(parent) for child, parent in edges if child == at) for at in near}
        )
        places = layered(dag, {str(at): box_size(lines[at]) for at in near})
        sending = {centre: "accent", receiver: "finding"} if receiver is not None else {}
        boxes = [Box(lines[at], *places[str(at)], sending.get(at, "plain")) for at in near]  # type: ignore[arg-type]
        links = []
        for edge in edges:
            live = set(edge) == {centre, receiver}
            start, end = map(near.index, edge[::-1] if live and edge[1] == centre else edge)
            links.append(
                Link(
                    start,
                    end,
                    listing(self._separator(*edge), 3, ",").replace(" , ", ", "),
                    live,
                    "accent" if live else "plain",
                )
            )
        outline = [
            f"{a + 1} — {b + 1}, over {listing(self._separator(a, b)) or 'nothing'}"
            for a, b in edges
        ]
        return Figure(boxes, links, outline if receiver is None else [])

    def _focus(self, sender: int, receiver: int) -> Focus:
        tags = dict.fromkeys(self._setting.network, Tag("", "faded"))
        tags |= dict.fromkeys(self._tree.cliques[receiver].variables, Tag("receiver", "plain"))
        tags |= dict.fromkeys(self._tree.cliques[sender].variables, Tag("summing out", "problem"))
        tags |= dict.fromkeys(self._separator(sender, receiver), Tag("separator", "accent"))
        return Focus(tags | dict.fromkeys(self._setting.query.evidence, Tag("evidence", "finding")))


def _in_pairs(variables: tuple[str, ...]) -> list[str]:
    """Short names share a line."""
    if len(", ".join(variables)) <= 22:
        return [", ".join(variables)]
    return [", ".join(variables[at : at + 2]) for at in range(0, len(variables), 2)]
