"""A table before and after learning, as the preview shows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bnstudio.gui.data.grid import Cell, Content, cases_cell, listed, number
from bnstudio.learning.learnt import Learnt
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.phrases import assignments

_NOTABLE_CHANGE = 0.1


class TableChange(NamedTuple):
    name: str
    states: Sequence[str]
    row_title: Callable[[int], str]
    before: Array | None
    """None if the table was not filled in."""
    after: Array
    cases: Array
    largest: float

    @classmethod
    def of(cls, name: str, network: Network, learnt: Learnt) -> "TableChange":
        node, before, after = network.node(name), _rows(network, name), _rows(learnt.network, name)

        def title(row: int) -> str:
            if node.noisy:
                causes = ((p, state) for p in node.parents for state in network.states(p))
                return [*assignments(causes), "Leak"][row]
            return ", ".join(assignments(network.row_states(name, row).items())) or "No parents"

        largest = float(np.abs(after - before).max())
        known = before if node.filled_in else None
        return cls(name, node.states, title, known, after, learnt.row_cases[name], largest)

    def content(self) -> Content:
        def cell(row: int, at: int) -> Cell | str:
            if at == 0:
                return self.row_title(row)
            if at == 1:
                return cases_cell(self.cases[row], "" if self.cases[row] else "finding")
            new = self.after[row, at - 2]
            if self.before is None:
                return number(new, ".3f")
            old = self.before[row, at - 2]
            tone = "accent" if abs(new - old) >= _NOTABLE_CHANGE else ""
            return Cell(f"{old:.3f} → {new:.3f}", tone, f"{old:.6g} → {new:.6g}", right=True)

        return Content([f"Row of {self.name}", "Cases", *self.states], len(self.after), cell)


def overview(changes: Sequence[TableChange]) -> Content:
    def line(change: TableChange) -> list[Cell | str]:
        empty = int((change.cases == 0).sum())
        return [
            change.name,
            Cell("new", right=True) if change.before is None else number(change.largest, ".3f"),
            cases_cell(change.cases.min()),
            Cell(f"{empty:,} of {len(change.cases):,}", "finding" if empty else "", right=True),
        ]

    headings = ["Node", "Largest change", "Fewest cases in a row", "Rows with none"]
    return listed(headings, [line(change) for change in changes])


def _rows(network: Network, name: str) -> Array:
    noisy = network.node(name).noisy
    return np.vstack([*noisy.causes, noisy.leak]) if noisy else network.rows(name)
