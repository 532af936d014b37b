"""The Data panel's pages. The one in sight has its marks on the canvas."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from bnstudio.gui.canvas.links import Link
from bnstudio.gui.data.casebook import Casebook
from bnstudio.gui.data.cases_page import CasesPage
from bnstudio.gui.data.check_page import CheckPage
from bnstudio.gui.data.independence_page import IndependencePage
from bnstudio.gui.data.job_page import JobPage
from bnstudio.gui.data.score_page import ScorePage
from bnstudio.gui.data.simulate_page import SimulatePage
from bnstudio.gui.data.structure_page import StructurePage
from bnstudio.gui.data.tables_page import TablesPage

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


class DataTabs(QTabWidget):
    def __init__(
        self, window: "MainWindow", open_file: Callable[[], None], tutor: Callable[[], None]
    ) -> None:
        super().__init__()
        self._scene, theme = window.canvas.network_scene, window.theme
        self._links: list[Link] = []
        self.book = book = Casebook(window.document)
        self.cases = CasesPage(book, theme, open_file, tutor)
        self.test = IndependencePage(book)
        self.check = CheckPage(book, theme)
        self.structure = StructurePage(book, theme)
        self.tables = TablesPage(book, theme, window.table)
        self.score = ScorePage(book, theme, window.exports, self.tables)
        self.simulate = SimulatePage(book, theme, window.exports)
        self.jobs: dict[str, JobPage[Any]] = {
            "Test": self.test,
            "Check": self.check,
            "Structure": self.structure,
            "Tables": self.tables,
            "Score": self.score,
            "Simulate": self.simulate,
        }
        self.pages: dict[str, QWidget] = {"Cases": self.cases, **self.jobs}
        for title, page in self.pages.items():
            page.setContentsMargins(8, 8, 8, 6)
            self.addTab(page, title)
        for job in self.jobs.values():
            job.links_changed.connect(self._mark)
        self.currentChanged.connect(self._turn)
        self._scene.link_clicked.connect(self._pick)
        book.reading.connect(lambda: self.setCurrentWidget(self.cases))
        for signal in (self.cases.nodes_added, self.structure.rearranged):
            signal.connect(lambda: QTimer.singleShot(0, window.canvas, window.canvas.fit))

    def focus_on_page(self) -> None:
        page = self.currentWidget()
        self.tabBar().setFocus()
        if page is self.cases and self.cases.grid.isVisible():
            self.cases.grid.setFocus()
        elif isinstance(page, JobPage):
            self.focusNextChild()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._mark()

    def hideEvent(self, _: QHideEvent) -> None:
        self._mark()

    def _turn(self) -> None:
        if isinstance(page := self.currentWidget(), JobPage):
            page.follow()
        self._mark()

    def _mark(self) -> None:
        page = self.currentWidget()
        links = list(page.links()) if self.isVisible() and isinstance(page, JobPage) else []
        if links != self._links:
            self._links = links
            self._scene.show_links(links)

    def _pick(self, link: Link) -> None:
        if link in self._links and isinstance(page := self.currentWidget(), JobPage):
            page.pick(link)
