"""Lists the unfinished rows and the rows not filled in. A click goes to the row."""

import itertools

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from bnstudio.edits.invalidation import Invalidation
from bnstudio.gui.document import Document
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.problems import problems, unfilled_notices
from bnstudio.text import quoted

_MOST_LISTED = 100


class ProblemsPanel(QListWidget):
    counted = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._places: list[tuple[str, int]] = []
        self.setAccessibleName("Problems")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSpacing(2)
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)
        document.changed.connect(self._follow)
        self._refill()

    def _follow(self, change: Invalidation) -> None:
        if change.model:
            self._refill()

    def _refill(self) -> None:
        network = self._document.network
        gaps = [(node, rows) for node in network.nodes for rows in _gaps(network, node)]
        entries = itertools.chain(
            ((problem.message, problem.node, problem.row) for problem in problems(network)),
            ((_gap_text(network, node, rows), node.name, rows.start) for node, rows in gaps),
        )
        listed = list(itertools.islice(entries, _MOST_LISTED))
        total = len(gaps) + sum(len(node.unfinished_rows) for node in network.nodes)
        self.clear()
        self.addItems([message for message, _, _ in listed])
        self._places = [(node, row) for _, node, row in listed]
        if total > len(listed) or not total:
            rest = (
                f"… and {total - len(listed):,} more."
                if total
                else "Every row is filled in, and sums to 1."
            )
            QListWidgetItem(rest, self).setFlags(Qt.ItemFlag.NoItemFlags)
        self.counted.emit(total)

    def _go_to(self, item: QListWidgetItem) -> None:
        if self.row(item) < len(self._places):
            self._document.reveal(*self._places[self.row(item)])


def _gaps(network: Network, node: Node) -> list[range]:
    """Each run of rows that are not filled in. An empty one stands for the whole table."""
    if node.filled_in:
        return []
    if node.definition.blank:
        return [range(0)]
    filled = np.pad(network.sheet(node.name).filled, 1, constant_values=True)
    edges = np.flatnonzero(np.diff(filled)).tolist()
    return list(map(range, edges[::2], edges[1::2])) or [range(0)]


def _gap_text(network: Network, node: Node, rows: range) -> str:
    if not rows:
        return unfilled_notices([node])[0]
    first, name = network.sheet(node.name).row_name(rows.start), quoted(node.name)
    if len(rows) == 1:
        return f"Row {rows.stop} ({first}) of {name} is not filled in, so it counts as uniform."
    span = f"{rows.start + 1} ({first}) to {rows.stop}"
    return f"Rows {span} of {name} are not filled in, so they count as uniform."
