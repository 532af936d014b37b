"""A table before and after learning, as the preview shows it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.gui.widgets.result_grid import Cell, Content, cases_cell, listed, number
from bnstudio.learning.parameters.result import Learnt
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.text import assignments

_NOTABLE_CHANGE = 0.1
_EXPECTED = "An estimate, which includes the cases whose missing values EM filled in"


class TableChange(NamedTuple):
    name: str
    network: Network
    """As it was."""
    before: Array
    after: Array
    cases: Array
    """Those that record the node and the row's parents."""
    expected: Array | None
    """With the cases that EM filled in, if it did."""
    unseen: str
    """Why no case can be counted, if none can."""
    largest: float

    @classmethod
    def of(cls, name: str, network: Network, learnt: Learnt) -> "TableChange":
        before, after = _rows(network, name), _rows(learnt.network, name)
        largest = float(np.abs(after - before).max())
        expected = learnt.row_cases[name] if learnt.is_expected(name) else None
        unseen = "hidden parent" * any(p in learnt.hidden for p in network.node(name).parents)
        unseen = "never recorded" if name in learnt.hidden else unseen
        return cls(name, network, before, after, learnt.recorded[name], expected, unseen, largest)

    @property
    def node(self) -> Node:
        return self.network.node(self.name)

    def content(self) -> Content:
        node, network = self.node, self.network
        causes = assignments((p, state) for p in node.parents for state in network.states(p))
        given = ["Cause"] if node.noisy else node.parents
        tallies: list[Cell | str] = (
            ["Cases"] if self.expected is None else ["Cases", Cell("Expected", tip=_EXPECTED)]
        )

        def cell(row: int, at: int) -> Cell:
            if at < len(given) and node.noisy:
                return Cell([*causes, "Leak"][row], "muted")
            if at < len(given):
                return Cell(network.row_states(self.name, row)[given[at]], "muted")
            if at == len(given):
                return cases_cell(self.cases[row], "" if self.cases[row] else "finding")
            if at == len(given) + 1 and self.expected is not None:
                return Cell(f"≈{self.expected[row]:,.1f}", "muted", _EXPECTED, right=True)
            old, new = (
                rows[row, at - len(given) - len(tallies)] for rows in (self.before, self.after)
            )
            if not node.filled_in:
                return Cell(f"{new:.3f}", tip=f"{new:.6g}", right=True)
            tone = "accent" if abs(new - old) >= _NOTABLE_CHANGE else ""
            return Cell(f"{old:.3f} → {new:.3f}", tone, f"{old:.6g} → {new:.6g}", right=True)

        headings: list[Cell | str] = [
            *(Cell(parent, "muted") for parent in given),
            *tallies,
            *assignments((self.name, state) for state in node.states),
        ]
        return Content(headings, len(self.after), cell)


def overview(changes: Sequence[TableChange]) -> Content:
    def line(change: TableChange) -> list[Cell | str]:
        empty = int((change.cases == 0).sum())
        return [
            change.name,
            number(change.largest, ".3f") if change.node.filled_in else Cell("new", right=True),
            Cell(change.unseen, "muted", right=True)
            if change.unseen
            else cases_cell(change.cases.min()),
            Cell(f"{empty:,} of {len(change.cases):,}", "finding" if empty else "", right=True),
        ]

    headings = ["Node", "Largest change", "Fewest cases in a row", "Rows with none"]
    return listed(headings, [line(change) for change in changes])


def _rows(network: Network, name: str) -> Array:
    noisy = network.node(name).noisy
    return np.vstack([*noisy.causes, noisy.leak]) if noisy else network.rows(name)
