"""Steps through the cases as evidence on the canvas."""

from PySide6.QtWidgets import QWidget

from bnstudio.gui.data.cases.casebook import Casebook
from bnstudio.gui.widgets.basic import Line, button, label, narrow_combo, offer
from bnstudio.gui.widgets.layouts import row
from bnstudio.gui.widgets.result_grid import ResultGrid
from bnstudio.text import quoted


class Stepper(QWidget):
    def __init__(self, book: Casebook, grid: ResultGrid) -> None:
        super().__init__()
        self._book, self._grid = book, grid
        self._observed = -1
        self.but, self.status = narrow_combo("Node to leave unobserved"), Line("muted")
        self.back = button("◀", lambda: self.step(-1), "Previous case")
        self.show_button = button("Observe Case", self.observe, "Enter this row as the evidence")
        self.forward = button("▶", lambda: self.step(1), "Next case")
        for arrow in (self.back, self.forward):
            arrow.setAccessibleName(arrow.toolTip())
            arrow.setFixedWidth(3 * self.fontMetrics().height())
        buttons = self.back, self.show_button, self.forward
        self.setLayout(row(*buttons, label("except"), (self.but, 2), (self.status, 3)))
        self.but.activated.connect(self.observe)
        grid.activated.connect(self.observe)
        book.changed.connect(self._follow)
        book.document.changed.connect(self._follow)
        self._follow()

    def observe(self) -> None:
        if self._book.cases is not None:
            case = max(self._grid.row, 0)
            self._book.observe(case, self._left_out)
            self._observed = case
            self._follow()

    def step(self, by: int) -> None:
        """The first step shows the row that the grid is at."""
        if (cases := self._book.cases) is not None:
            case = max(self._grid.row, 0)
            case += by if case == self._observed else 0
            self._grid.go_to(min(max(case, 0), len(cases) - 1), max(self._grid.column, 0))
            self.observe()

    @property
    def _left_out(self) -> str:
        return self.but.currentText() if self.but.currentIndex() > 0 else ""

    def _follow(self) -> None:
        book, case = self._book, self._observed
        self.setEnabled(book.cases is not None)
        self.status.setText("")
        self._observed = -1
        if (cases := book.cases) is None:
            return
        offer(self.but, ["(no node)", *cases.variables])
        but = self._left_out
        if 0 <= case < len(cases) and book.document.project.conditions == book.evidence(case, but):
            self._observed, state = case, cases.evidence(case).get(but)
            said = f"has {quoted(state) if state else 'no value'}" if but else "is on the canvas"
            self.status.setText(f"Row {cases.row_numbers[case]:,} {said}.")
