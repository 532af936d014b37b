"""What the analyses' pages share."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from PySide6.QtWidgets import QBoxLayout

from bnstudio.gui.analysis.target import Target
from bnstudio.gui.context import Context
from bnstudio.gui.pages.page import NO_NODES, Page
from bnstudio.gui.widgets.basic import Message
from bnstudio.jobs import Job
from bnstudio.model.node import Node


class _HasNotices(Protocol):
    @property
    def notices(self) -> tuple[str, ...]: ...


Result = TypeVar("Result", bound=_HasNotices)


class AnalysisPage(Page):
    """A page about the target. It puts the widgets of `report` in its layout."""

    uses_target = True
    uses_state = True

    def __init__(self, context: Context, target: Target) -> None:
        super().__init__(context)
        self.target = target
        self.notices = Message()
        self.notices.hide()
        self.report = self.progress, self.message, self.notices
        self._show_again: Callable[[], None] | None = None
        target.changed.connect(self.refresh_if_shown)
        target.reworded.connect(self._reword)

    def hold_target(self) -> None:
        """Take the row that picks the target from the page that last showed it."""
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.target)
        self.target.setVisible(self.uses_target)
        self.target.states.setVisible(self.uses_state)

    def refresh(self) -> None:
        if node := self.target.node:
            self.analyse(node)
        else:
            self.show_nothing(NO_NODES)

    def analyse(self, target: Node) -> None:
        raise NotImplementedError

    def ask(self, analysis: Callable[[Job], Result], show: Callable[[Result], None]) -> None:
        """Run an analysis, and show its result under its notices."""

        def receive(found: Result) -> None:
            self._show_again = partial(show, found)
            self.notices.say(*found.notices[:4], role="problem")
            show(found)

        self.work(analysis, receive)

    def stop(self) -> None:
        super().stop()
        self._show_again = None

    def show_nothing(self, message: str, role: str = "muted") -> None:
        super().show_nothing(message, role)
        self.notices.say()

    def _reword(self) -> None:
        if self._show_again:
            self._show_again()

    def target_is_free(self, target: Node) -> bool:
        """If it is not, the page says so."""
        finding, _, intervention = self.document.project.conditions.on(target.name)
        if free := finding is None and intervention is None:
            return free
        how = "set by an intervention" if finding is None else "observed"
        self.show_nothing(
            f"{target.title} is {how}, so nothing can move it. Choose another target."
        )
        return False


def chance_text(probability: float) -> str:
    """Four digits, or more where those would round to a certainty."""
    text = f"{probability:.4g}"
    return f"{probability:.10g}" if text == "1" else text
