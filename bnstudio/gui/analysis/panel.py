"""The Analysis panel: a page for each analysis, and the target that they share."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from bnstudio.gui.analysis.explanation_page import ExplanationPage
from bnstudio.gui.analysis.information_page import InformationPage
from bnstudio.gui.analysis.page import Page
from bnstudio.gui.analysis.scenarios_page import ScenariosPage
from bnstudio.gui.analysis.sensitivity_page import SensitivityPage
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.analysis.why_page import WhyPage
from bnstudio.gui.widgets import column, icon_button, row

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


_TITLES = "Why", "Observe next", "Sensitivity", "Explanation", "Scenarios"


class AnalysisPanel(QWidget):
    """Each page is made when it is first looked at."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.target = Target(window.document)
        self.tabs, self._stack = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Analyses")
        for title in _TITLES:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._turn_to)
        close = icon_button(
            window.theme, "close", "Close the Analysis Panel", lambda: window.show_wide(None)
        )
        body = column(self.target, (self._stack, 1), margin=8)
        self.setLayout(column(row((self.tabs, 1), close), (body, 1), spacing=0))

    @cached_property
    def why(self) -> WhyPage:
        return WhyPage(self._window, self.target)

    @cached_property
    def information(self) -> InformationPage:
        return InformationPage(self._window, self.target)

    @cached_property
    def sensitivity(self) -> SensitivityPage:
        return SensitivityPage(self._window, self.target)

    @cached_property
    def explanation(self) -> ExplanationPage:
        return ExplanationPage(self._window, self.target)

    @cached_property
    def scenarios(self) -> ScenariosPage:
        return ScenariosPage(self._window, self.target)

    def show_page(self, title: str | None) -> None:
        """With no title, the one that was last shown."""
        if title:
            self.tabs.setCurrentIndex(_TITLES.index(title))
        self._turn_to(self.tabs.currentIndex())

    def _turn_to(self, at: int) -> None:
        page: Page = getattr(
            self, ("why", "information", "sensitivity", "explanation", "scenarios")[at]
        )
        self.target.setVisible(page.uses_target)
        self.target.states.setVisible(page.uses_state)
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        self._stack.setCurrentWidget(page)
