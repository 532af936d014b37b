"""The most probable joint state of all the nodes, or of the selected ones."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent

from bnstudio.analysis.mpe.mpe import Explanation, most_probable
from bnstudio.documents.focus import Focus, Tag
from bnstudio.gui.analysis.page import AnalysisPage
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.context import Context
from bnstudio.gui.widgets.basic import button, column, label, narrow_combo, row
from bnstudio.gui.widgets.result_grid import Cell, Content, ResultGrid, listed
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.methods import posteriors_of
from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.text import counted, percentage, probability_from_log


class _Outcome(NamedTuple):
    best: Explanation
    beliefs: Beliefs
    notices: tuple[str, ...]


class ExplanationPage(AnalysisPage):
    uses_target = uses_state = False

    def __init__(self, context: Context, target: Target) -> None:
        super().__init__(context, target)
        self.states: dict[str, str] = {}
        self.scope = narrow_combo("Nodes to explain")
        self.scope.addItems(["all the nodes", "the selected nodes, with the rest summed out"])
        self.table = ResultGrid("Most probable states", context.theme, wide=3)
        self.observe_button = button(
            "Observe These", self._observe, "Enter these states as findings"
        )
        top = row(label("Best joint state of"), (self.scope, 1), self.observe_button)
        self.setLayout(column(top, *self.report, (self.table, 1000), None))
        self.scope.activated.connect(self.refresh_if_shown)
        self.document.selection_changed.connect(self._follow_selection)
        self.table.clicked.connect(self._reveal)
        self.table.activated.connect(self._reveal)

    @property
    def _of_selection(self) -> bool:
        return self.scope.currentIndex() == 1

    def analyse(self, _: Node) -> None:
        chosen = self.document.selection.nodes if self._of_selection else ()
        if self._of_selection and not chosen:
            self.show_nothing("Select some nodes: drag around them, or Shift-click their names.")
        else:
            query = Query(chosen).under(self.document.project.conditions)
            self.ask(partial(_explained, self.document.network, query), self._show)

    def clear(self) -> None:
        self.states = {}
        self.table.fill(Content())
        self.table.hide()
        self.observe_button.setEnabled(False)
        self.context.scene.show_focus(Focus())

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.context.scene.show_focus(Focus())

    def _follow_selection(self) -> None:
        if self._of_selection:
            self.refresh_if_shown()

    def _show(self, outcome: _Outcome) -> None:
        best, beliefs, _ = outcome
        project = self.document.project
        fixed = project.evidence.keys() | project.interventions.keys()
        self.states = {name: state for name, state in best.items() if name not in fixed}
        if not self.states:
            self.show_nothing("These nodes are all observed, so there is nothing to explain.")
            return
        rows, tags = [], {}
        for name, state in self.states.items():
            node, (chances, _) = project.network.node(name), beliefs.lists(name)
            at, top = node.state_numbers[state], max(chances)
            titles, beaten = node.state_titles, top > chances[at] * (1 + 1e-9)
            rival = f"{titles[chances.index(top)]}, {percentage(top)}" if beaten else ""
            rows.append((node.title, titles[at], Cell(percentage(chances[at]), right=True), rival))
            tags[name] = Tag(titles[at], "accent")
        text = (
            f"Together, these states have probability {probability_from_log(best.log_probability)}"
        )
        text += ", given the evidence." if project.conditions else "."
        if beaten_count := sum(bool(cells[3]) for cells in rows):
            text += f" Taken alone, {counted(beaten_count, 'node')} would favour another state."
        self.message.say(text)
        self.table.fill(listed(["Node", "State", "Its posterior", "Likelier alone"], rows))
        self.table.show()
        self.observe_button.setEnabled(True)
        self.context.scene.show_focus(Focus(tags))

    def _reveal(self, index: QModelIndex) -> None:
        # Revealing a node selects it, which would change what is being explained.
        if not self._of_selection:
            self.document.reveal(list(self.states)[index.row()])

    def _observe(self) -> None:
        if not self.lane.busy:
            found = Conditions(self.states)
            self.document.attempt(
                "Observe Explanation", lambda was: was.under(was.conditions | found)
            )


def _explained(network: Network, query: Query, job: Job) -> _Outcome:
    best = most_probable(network, query, None, job)
    beliefs = posteriors_of(network, list(best), query.conditions, job=job)
    return _Outcome(best, beliefs, best.notices)
