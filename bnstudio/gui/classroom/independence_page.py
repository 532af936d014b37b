"""What the evidence cuts off from the selected node, or the paths between two selected nodes."""

import math
from collections.abc import Iterator, Sequence

from bnstudio.classroom.independence import of_one, of_pair
from bnstudio.classroom.solutions.solution import Step
from bnstudio.documents.focus import Focus
from bnstudio.documents.tree import Block, Heading, Paragraph
from bnstudio.gui.classroom.lesson import Lesson
from bnstudio.gui.classroom.page import Page
from bnstudio.gui.classroom.page_view import PageView
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import column, label, narrow_combo, row
from bnstudio.inference.compile.unfolding import unfold
from bnstudio.jobs import Job

_HINT = "Click a heading to see it on the canvas. Click states to change what is given."


class IndependencePage(Page):
    def __init__(self, lesson: Lesson, theme: Theme) -> None:
        super().__init__(lesson)
        self.steps: Sequence[Step] = ()
        self._listed: tuple[str, ...] | None = None
        self._place: tuple[int, int] = 0, 0
        self.one, self.other = narrow_combo("First node"), narrow_combo("Second node")
        self.view = PageView("Independence", theme)
        self.setLayout(
            column(row((self.one, 1), label("and"), (self.other, 1)), self.progress, (self.view, 1))
        )
        for combo in (self.one, self.other):
            combo.activated.connect(self._select)
        self.view.heading_clicked.connect(self._focus_on)
        self.view.stepped.connect(self.step_by)
        self.document.selection_changed.connect(self.refresh_if_shown)

    def step_by(self, count: int) -> None:
        self._focus_on(self._place[1] + count)
        if self.steps:
            self.view.scroll_to(self.steps[self._place[1]].title)

    def refresh(self) -> None:
        network, pair = self.document.network, self.document.selection.nodes[-2:]
        conditions = self.document.project.conditions
        if self._listed != network.variables:
            self._listed = network.variables
            for combo, blank in ((self.one, "Pick a node"), (self.other, "all the others")):
                combo.clear()
                combo.addItems([blank, *network])
        for at, combo in enumerate((self.one, self.other)):
            combo.setCurrentIndex(network.numbers[pair[at]] + 1 if at < len(pair) else 0)
        if not pair:
            self.invite("Click a node's name. Shift-click a second to see the paths between them.")
            return

        def work(job: Job) -> Iterator[Sequence[Step]]:
            plain, evidence, _ = unfold(network, conditions, math.inf)
            given = [name for name in evidence if name not in pair]
            if len(pair) == 1:
                yield of_one(plain, pair[0], given)
            else:
                yield of_pair(plain, pair[0], pair[1], given, job).steps

        def show(steps: Sequence[Step]) -> None:
            blocks: list[Block] = []
            for at, step in enumerate(steps):
                blocks += [Heading(step.title, link=str(at)), *step.blocks]
            self.steps = steps
            self.view.show_blocks([*blocks, Paragraph(_HINT)])
            count, at = self._place
            self._place = len(pair), 0
            if len(pair) == 2:
                paths = range(1, len(steps))
                at = next(
                    (n for n in paths if steps[n].title.endswith("open")), min(paths, default=0)
                )
            self._focus_on(at if len(pair) in (2, count) else 0)

        self.work(work, show)

    def show_nothing(self, message: str, role: str = "muted") -> None:
        self.steps = ()
        self.view.show_message(message, role)
        self.lesson.focus_on(Focus())

    def _select(self) -> None:
        places = (combo.currentIndex() - 1 for combo in (self.one, self.other))
        self.document.select(
            dict.fromkeys(self.document.network.variables[at] for at in places if at >= 0)
        )

    def _focus_on(self, at: int) -> None:
        if 0 <= at < len(self.steps):
            self._place = self._place[0], at
            self.lesson.focus_on(self.steps[at].focus())
