"""The classroom's pages. Those with plots load on first use, as pyqtgraph is slow to."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, cast

from bnstudio.gui.classroom.independence_page import IndependencePage
from bnstudio.gui.classroom.page import Page
from bnstudio.gui.classroom.practice_page import PracticePage
from bnstudio.gui.classroom.solution_page import SolutionPage
from bnstudio.gui.widgets.wide_panel import PanelTabs

if TYPE_CHECKING:
    from bnstudio.gui.classroom.orders_page import OrdersPage
    from bnstudio.gui.classroom.time_page import TimePage
    from bnstudio.gui.window import MainWindow


class ClassroomTabs(PanelTabs):
    PAGES: ClassVar = {
        "Solution": "solution",
        "Orders": "orders",
        "Independence": "independence",
        "Over time": "time",
        "Practice": "practice",
    }

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._shared = window.classroom.lesson, window.theme

    @property
    def page(self) -> Page:
        return cast(Page, super().page)

    @cached_property
    def solution(self) -> SolutionPage:
        room = self._window.classroom
        page = SolutionPage(*self._shared, room.add_question)
        page.project(room.projector.on)
        room.projector.toggled.connect(lambda: page.project(room.projector.on))
        return self.added("Solution", page)

    @cached_property
    def orders(self) -> "OrdersPage":
        from bnstudio.gui.classroom.orders_page import OrdersPage

        page = OrdersPage(*self._shared)
        page.work_button.clicked.connect(lambda: self.turn_to("Solution"))
        return self.added("Orders", page)

    @cached_property
    def independence(self) -> IndependencePage:
        return self.added("Independence", IndependencePage(*self._shared))

    @cached_property
    def time(self) -> "TimePage":
        from bnstudio.gui.classroom.time_page import TimePage

        return self.added("Over time", TimePage(*self._shared, self._window.classroom.build_model))

    @cached_property
    def practice(self) -> PracticePage:
        return self.added("Practice", PracticePage(*self._shared, self._window.exports.handout))
