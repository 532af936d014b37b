"""Lists the unfinished rows and the tables not filled in. A click goes to the row."""

import itertools

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from bnstudio.edits.invalidation import Invalidation
from bnstudio.gui.document import Document
from bnstudio.model.problems import not_filled_in, not_filled_in_notices, problems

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
        if change.network:
            self._refill()

    def _refill(self) -> None:
        network = self._document.network
        bare = not_filled_in(network)
        entries = itertools.chain(
            ((problem.message, problem.node, problem.row) for problem in problems(network)),
            ((not_filled_in_notices([name])[0], name, 0) for name in bare),
        )
        listed = list(itertools.islice(entries, _MOST_LISTED))
        total = len(bare) + sum(len(node.unfinished_rows) for node in network.nodes)
        self.clear()
        self.addItems([message for message, _, _ in listed])
        self._places = [(node, row) for _, node, row in listed]
        if total > len(listed) or not total:
            rest = f"… and {total - len(listed):,} more." if total else "Every row sums to 1."
            QListWidgetItem(rest, self).setFlags(Qt.ItemFlag.NoItemFlags)
        self.counted.emit(total)

    def _go_to(self, item: QListWidgetItem) -> None:
        if self.row(item) < len(self._places):
            self._document.reveal(*self._places[self.row(item)])
