"""The Data panel's pages, each made on first use. The one in sight has its marks on the canvas."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bnstudio.gui.canvas.links import Link
from bnstudio.gui.data.cases.casebook import Casebook
from bnstudio.gui.data.pages.cases_page import CasesPage
from bnstudio.gui.data.pages.job_page import JobPage
from bnstudio.gui.widgets.wide_panel import PanelTabs

if TYPE_CHECKING:
    from bnstudio.gui.data.pages.check_page import CheckPage
    from bnstudio.gui.data.pages.independence_page import IndependencePage
    from bnstudio.gui.data.pages.score_page import ScorePage
    from bnstudio.gui.data.pages.simulate_page import SimulatePage
    from bnstudio.gui.data.pages.structure_page import StructurePage
    from bnstudio.gui.data.pages.tables_page import TablesPage
    from bnstudio.gui.window import MainWindow

Work = TypeVar("Work", bound=JobPage[Any])


class DataTabs(PanelTabs):
    PAGES: ClassVar = {
        title: title.lower()
        for title in ("Cases", "Test", "Check", "Structure", "Tables", "Score", "Simulate")
    }
    commands_changed = Signal()
    """Other commands may be possible now."""

    def __init__(
        self, window: "MainWindow", open_file: Callable[[], None], tutor: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._scene = window.canvas.network_scene
        self._links: list[Link] = []
        self.jobs: dict[str, JobPage[Any]] = {}
        self.book = book = Casebook(window.document)
        self.cases = self.added("Cases", CasesPage(book, window.theme, open_file, tutor))
        self._scene.link_clicked.connect(self._pick)
        book.changed.connect(self.commands_changed)
        self.cases.editor.shown.connect(self.commands_changed)
        self.cases.maker.added.connect(self._fit)

    @cached_property
    def test(self) -> "IndependencePage":
        from bnstudio.gui.data.pages.independence_page import IndependencePage

        return self._with_job("Test", IndependencePage(self.book))

    @cached_property
    def check(self) -> "CheckPage":
        from bnstudio.gui.data.pages.check_page import CheckPage

        return self._with_job("Check", CheckPage(self.book, self._window.theme))

    @cached_property
    def structure(self) -> "StructurePage":
        from bnstudio.gui.data.pages.structure_page import StructurePage

        page = StructurePage(self.book, self._window.theme)
        page.rearranged.connect(self._fit)
        return self._with_job("Structure", page)

    @cached_property
    def tables(self) -> "TablesPage":
        from bnstudio.gui.data.pages.tables_page import TablesPage

        return self._with_job(
            "Tables", TablesPage(self.book, self._window.theme, self._window.table)
        )

    @cached_property
    def score(self) -> "ScorePage":
        from bnstudio.gui.data.pages.score_page import ScorePage

        window = self._window
        return self._with_job(
            "Score", ScorePage(self.book, window.theme, window.exports, self.tables)
        )

    @cached_property
    def simulate(self) -> "SimulatePage":
        from bnstudio.gui.data.pages.simulate_page import SimulatePage

        window = self._window
        page = SimulatePage(self.book, window.theme, window.exports)
        page.use_button.clicked.connect(lambda: self.turn_to("Cases"))
        return self._with_job("Simulate", page)

    def prepare(self, page: QWidget) -> None:
        if isinstance(page, JobPage):
            page.follow()
        self._mark()

    def focus_on_page(self) -> None:
        self.tabBar().setFocus()
        if self.cases.grid.isVisible():
            self.cases.grid.setFocus()
        else:
            self.focusNextChild()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._mark()

    def hideEvent(self, _: QHideEvent) -> None:
        self._mark()

    def _with_job(self, title: str, page: Work) -> Work:
        self.jobs[title] = page
        self.added(title, page)
        page.updated.connect(self._mark)
        page.updated.connect(self.commands_changed)
        return page

    def _fit(self) -> None:
        QTimer.singleShot(0, self._window.canvas, self._window.canvas.fit)

    def _mark(self) -> None:
        page = self.page
        links = list(page.links()) if self.isVisible() and isinstance(page, JobPage) else []
        if links != self._links:
            self._links = links
            self._scene.show_links(links)

    def _pick(self, link: Link) -> None:
        if link in self._links and isinstance(page := self.page, JobPage):
            page.pick(link)
