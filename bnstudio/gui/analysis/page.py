"""What the analyses' pages share."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from bnstudio.analysis.running import Analysis, Result, outcome_of
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.widgets import page
from bnstudio.gui.widgets.basic import Message
from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.node import Node

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


class Page(page.Page):
    """A page puts the widgets of `report` in its layout."""

    uses_target = True
    uses_state = True

    def __init__(self, window: "MainWindow", target: Target) -> None:
        super().__init__()
        self.document, self.target = window.document, target
        self.scene = window.canvas.network_scene
        self.caption, self.notices = Message(), Message()
        self.notices.hide()
        self.report = self.progress, self.caption, self.notices
        target.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        if node := self.target.node:
            self.analyse(node)
        else:
            self.show_nothing(page.NO_NODES)

    def analyse(self, target: Node) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def ask(
        self,
        analysis: Analysis[Result],
        query: Query,
        show: Callable[[Result], None],
    ) -> None:
        network = self.document.network

        def work(job: Job) -> Iterator[Result]:
            yield outcome_of(analysis, network, query, None, job)

        def receive(found: Result) -> None:
            self.show_notices(found.notices)
            show(found)

        self.work(work, receive)

    def show_notices(self, notices: tuple[str, ...]) -> None:
        self.notices.say(*notices[:4], role="problem")

    def show_nothing(self, message: str, role: str = "muted") -> None:
        self.clear()
        self.show_notices(())
        self.caption.say(message, role=role)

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
