"""Steps through the cases as evidence on the canvas."""

from PySide6.QtWidgets import QWidget

from bnstudio.gui.data.cases.casebook import Casebook
from bnstudio.gui.data.fields import offer
from bnstudio.gui.widgets.basic import Line, button, label, narrow_combo, row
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
        self.back.setAccessibleName("Previous case")
        self.forward.setAccessibleName("Next case")
        for arrow in (self.back, self.forward):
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
        book, case, said = self._book, self._observed, ""
        cases, shown = book.cases, book.document.project.conditions
        self.setEnabled(cases is not None)
        if cases is not None:
            offer(self.but, ["(no node)", *cases.variables])
        if (
            cases is not None
            and 0 <= case < len(cases)
            and shown == book.evidence(case, self._left_out)
        ):
            said = f"Row {cases.row_numbers[case]:,} is on the canvas."
            if self._left_out:
                state = cases.evidence(case).get(self._left_out)
                said = (
                    f"Row {cases.row_numbers[case]:,} has {quoted(state) if state else 'no value'}."
                )
        else:
            self._observed = -1
        self.status.setText(said)
