"""Each finding's effect on the target or, if the evidence is impossible, the findings at fault."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox

from bnstudio.analysis.finding_effects.effects import Effect, Effects, effects_on
from bnstudio.errors import ImpossibleEvidence
from bnstudio.gui.analysis.page import AnalysisPage, chance_text
from bnstudio.gui.analysis.rows import Bar, Row
from bnstudio.gui.analysis.rows_view import RowsView
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.context import Context
from bnstudio.gui.widgets.basic import column, label
from bnstudio.inference.conflict import Conflict, conflict_in
from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.text import counted, listing

_MOST_BARS = 100
_KEY = (
    "Each bar is what one finding adds when all the others are already known. Solid bars raise the "
    "probability, and hatched ones lower it."
)


class _Outcome(NamedTuple):
    found: Effects | Conflict
    notices: tuple[str, ...]


class WhyPage(AnalysisPage):
    def __init__(self, context: Context, target: Target) -> None:
        super().__init__(context, target)
        self._variables: list[str] = []
        self.view = RowsView("Effects of the findings", context.theme)
        self._key = label(_KEY, "muted", wrap=True)
        strengths = context.commands["arrow strengths"]
        self.arrows_box = QCheckBox("Draw each arrow as wide as it is strong")
        self.arrows_box.setToolTip(
            "The most probability that a change in the parent alone can move"
        )
        self.arrows_box.setChecked(strengths.isChecked())
        self.arrows_box.clicked.connect(strengths.trigger)
        strengths.toggled.connect(self.arrows_box.setChecked)
        self.setLayout(column(*self.report, (self.view, 1), self._key, self.arrows_box))
        self.view.chosen.connect(lambda at: self.document.reveal(self._variables[at]))

    def analyse(self, target: Node) -> None:
        if not self.document.project.conditions:
            self.show_nothing(
                "Click a state on the canvas to observe it, and its effect appears here."
            )
        else:
            query = self.target.query(with_state=True)
            self.ask(partial(_effects_or_conflict, self.document.network, query), self._show)

    def clear(self) -> None:
        self.view.show_rows(())
        self._key.hide()

    def _show(self, outcome: _Outcome) -> None:
        found = outcome.found
        if isinstance(found, Conflict):
            self.clear()
            terms = listing(found.terms, 30)
            self.message.say(
                f"The evidence is impossible. In conflict: {terms}. {found.quality}", role="problem"
            )
            return
        effects = found.effects[:_MOST_BARS]
        text = (
            f"P({found.target}={found.state}) is {chance_text(found.prior)} with no evidence, and "
            f"{chance_text(found.posterior)} with all of it."
        )
        if rest := len(found.effects) - len(effects):
            text += f" {counted(rest, 'smaller effect')} not shown."
        self.message.say(text)
        self._variables = [effect.variable for effect in effects]
        self.view.show_rows(list(map(_row, effects)))
        self.view.plot.caption = f"{self.message.text()} {_KEY}"
        self._key.show()


def _effects_or_conflict(network: Network, query: Query, job: Job) -> _Outcome:
    try:
        found = effects_on(network, query, None, job)
    except ImpossibleEvidence:
        conflict = conflict_in(network, query.conditions, job)
        assert conflict
        return _Outcome(conflict, ())
    return _Outcome(found, found.notices)


def _row(effect: Effect) -> Row:
    without, alone = ("undefined" if p is None else chance_text(p) for p in effect[2:4])
    tip = f"{effect.finding}\nWithout it: {without}\nWith it alone: {alone}"
    if not (change := effect.change):
        return Row(effect.finding, (), "undefined" if change is None else "none", tip)
    return Row(effect.finding, [Bar(0, change, change < 0)], f"{change:+.3g}", tip)
