"""Filtering and smoothing over time, where the network is a hidden Markov model."""

from collections.abc import Callable, Iterator

from bnstudio.explain.over_time import OverTime, over_time
from bnstudio.gui.classroom.lesson import Lesson
from bnstudio.gui.classroom.page import Page
from bnstudio.gui.classroom.plots import TimePlot
from bnstudio.gui.theme import Theme
from bnstudio.gui.widgets import Message, button, column, label, narrow_combo, row
from bnstudio.progress import Checkpoint

_KEY = "Dashed: filtered, given the evidence up to each time.\nSolid: smoothed, given all of it."


class TimePage(Page):
    def __init__(self, lesson: Lesson, theme: Theme, build: Callable[[], None]) -> None:
        super().__init__(lesson)
        self._theme = theme
        self.found: OverTime | None = None
        self.state, self.caption, self.plot = (
            narrow_combo("State to plot"),
            Message(),
            TimePlot(),
        )
        self.plot.widget.setMaximumHeight(420)
        top = row(label("State"), (self.state, 1), button("New Hidden Markov Model…", build))
        self.setLayout(column(top, self.progress, self.caption, (self.plot.widget, 100), None))
        self.state.activated.connect(self._draw)
        theme.changed.connect(self._draw)

    def refresh(self) -> None:
        project = self.document.project
        if project.likelihoods or project.interventions:
            self.stop()
            self.show_nothing(
                "This plot takes findings only. Retract likelihoods and interventions."
            )
            return

        def work(checkpoint: Checkpoint) -> Iterator[OverTime]:
            yield over_time(project.network, project.evidence, checkpoint)

        self.work(work, self._show)

    def show_nothing(self, message: str, role: str = "muted") -> None:
        """To be no hidden Markov model is no fault, so the message is always muted."""
        self.found = None
        self.caption.say(message, role="muted")
        self._draw()

    def _show(self, found: OverTime) -> None:
        self.found = found
        if tuple(map(self.state.itemText, range(self.state.count()))) != found.states:
            self.state.clear()
            self.state.addItems(found.states)
        self.caption.say(_KEY)
        self._draw()

    def _draw(self) -> None:
        found, state = self.found, self.state.currentIndex()
        self.plot.widget.setVisible(found is not None)
        self.state.setEnabled(found is not None)
        if found:
            self.plot.show(self._theme.colours, found.filtered[:, state], found.smoothed[:, state])
