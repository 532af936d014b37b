"""A tornado plot, and the single changes that bring the probability to a chosen value."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from bnstudio.analysis.sensitivity.compute import sensitivity_of
from bnstudio.analysis.sensitivity.parameters import Parameter
from bnstudio.analysis.sensitivity.result import Sensitivity, Swing
from bnstudio.errors import Error
from bnstudio.gui.analysis.page import AnalysisPage, chance_text
from bnstudio.gui.analysis.rows import Bar, Row
from bnstudio.gui.analysis.rows_view import RowsView
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.context import Context
from bnstudio.gui.widgets.basic import (
    Field,
    Line,
    Message,
    button,
    column,
    label,
    narrow_combo,
    row,
)
from bnstudio.gui.widgets.result_grid import ResultGrid, listed, number
from bnstudio.jobs import Job
from bnstudio.model.node import Node
from bnstudio.model.numbers import parse_probability

_SPREADS = {"10%": 0.1, "25%": 0.25, "50%": 0.5, "all of 0 to 1": None}
_MOST_BARS, _MOST_CHANGES = 30, 200
_KEY = "Solid: raised. Hatched: lowered."


class _Outcome(NamedTuple):
    found: Sensitivity
    swings: list[Swing]
    notices: tuple[str, ...]


class SensitivityPage(AnalysisPage):
    def __init__(self, context: Context, target: Target) -> None:
        super().__init__(context, target)
        self.found: Sensitivity | None = None
        self._swings: list[Swing] = []
        self._changes: list[Parameter] = []
        self.spread = narrow_combo("How far each parameter varies")
        self.spread.addItems(list(_SPREADS))
        self.spread.setMinimumContentsLength(9)
        self.spread.setToolTip("Of its value or, if that is smaller, of its distance from 1")
        self.view = RowsView("Tornado plot", context.theme)
        self.wanted = Field("Probability to reach", "e.g. 0.3")
        self.wanted.setMaximumWidth(self.fontMetrics().height() * 6)
        self.verdict = Message()
        self.changes = ResultGrid("Changes that reach the probability", context.theme, wide=0)
        self.apply_button = button("Apply", self._apply, "Make the selected change")
        key = Line("muted")
        key.setText(_KEY)
        varying = row(label("Vary each parameter by"), self.spread, (key, 1))
        question = label("What single change brings it to"), self.wanted, label("?")
        reaching = row(*question, None, self.apply_button), self.verdict, self.changes
        self.setLayout(column(*self.report, varying, (self.view, 1), *reaching))
        self.spread.activated.connect(self.refresh_if_shown)
        self.view.chosen.connect(lambda at: self._reveal(self._swings[at].parameter))
        self.wanted.textChanged.connect(self._reach)
        self.changes.doubleClicked.connect(lambda index: self._reveal(self._changes[index.row()]))
        self.clear()

    def analyse(self, target: Node) -> None:
        spread = _SPREADS[self.spread.currentText()]
        network, query = self.document.network, self.target.query(with_state=True)

        def swung(job: Job) -> _Outcome:
            found = sensitivity_of(network, query, None, job)
            return _Outcome(found, found.swings(spread, _MOST_BARS), found.notices)

        if self.target_is_free(target):
            self.ask(swung, self._show)

    def clear(self) -> None:
        self.found = None
        self.view.show_rows(())
        self._reach()

    def _show(self, outcome: _Outcome) -> None:
        self.found, self._swings, _ = outcome
        self._draw(outcome.found)
        self._reach()

    def _draw(self, found: Sensitivity) -> None:
        [(name, state)] = found.query.event.items()
        given = " | evidence" if found.query.conditions else ""
        advice = "Click a bar to go to its cell." if self._swings else "No parameter moves it."
        asked = f"P({name}={state}{given}) = {chance_text(found.probability)}."
        self.message.say(f"{asked} {advice}")
        self.view.plot.caption = (
            f"{asked} Each parameter varies by {self.spread.currentText()}. {_KEY}"
        )
        self.view.show_rows(
            [_row(swing, found.probability) for swing in self._swings], found.probability
        )

    def _reach(self) -> None:
        self._changes, verdict, role = [], "", "muted"
        if self.found and (text := self.wanted.text().strip()):
            try:
                verdict = self._find_changes(self.found, parse_probability(text))
            except Error as error:
                verdict, role = str(error), "problem"
        self.verdict.say(verdict, role=role)
        rows = [
            (c.name, number(c.value, ".6g"), number(c.new_value or 0, ".6g")) for c in self._changes
        ]
        self.changes.fill(listed(["Parameter", "Now", "New value"], rows))
        self.changes.show_rows(min(len(rows), 5))
        self.changes.go_to(0)
        self.changes.setVisible(bool(self._changes))
        self.apply_button.setEnabled(bool(self._changes))

    def _find_changes(self, found: Sensitivity, wanted: float) -> str:
        if abs(wanted - found.probability) <= 1e-9 * wanted:
            return "That is the probability now."
        changes = found.reach(wanted, distinct=True)
        self._changes = list(itertools.islice(changes, _MOST_CHANGES))
        if not changes:
            return "No change to a single parameter is enough."
        if len(changes) == 1:
            return "Only one change would do it."
        listed = ""
        if len(changes) > _MOST_CHANGES:
            listed = f", and the first {_MOST_CHANGES} are listed"
        return f"{len(changes):,} changes would do it{listed}. The smallest comes first."

    def _apply(self) -> None:
        # While a newer answer is on its way, the list is out of date.
        if not self.lane.busy:
            change = self._changes[max(self.changes.row, 0)]
            self.document.attempt(
                "Change Parameter", lambda was: replace(was, network=change.applied_to(was.network))
            )
            self._reveal(change)

    def _reveal(self, parameter: Parameter) -> None:
        network = self.document.network
        if parameter.node in network:
            state = network.node(parameter.node).state_numbers.get(parameter.state, -1)
            self.document.reveal(parameter.node, parameter.row, state)


def _row(swing: Swing, probability: float) -> Row:
    parameter, lowest, highest, at_lowest, at_highest = swing
    heading = f"{parameter.name} = {parameter.value:.4g}"
    tip = (
        f"{heading}\nAt {lowest:.4g}, the probability is {at_lowest:.6g}.\n"
        f"At {highest:.4g}, it is {at_highest:.6g}.\nDerivative: {parameter.derivative:.6g}"
    )
    bars = Bar(probability, at_lowest, hatched=True), Bar(probability, at_highest)
    return Row(
        "", bars, " to ".join(map(chance_text, sorted((at_lowest, at_highest)))), tip, heading
    )
