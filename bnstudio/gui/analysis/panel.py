"""The Analysis panel: a page for each analysis, and the target that they share."""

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


class AnalysisPanel(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.target = target = Target(window.document)
        self.why = WhyPage(window, target)
        self.information = InformationPage(window, target)
        self.sensitivity = SensitivityPage(window, target)
        self.explanation = ExplanationPage(window, target)
        self.scenarios = ScenariosPage(window, target)
        self._pages: dict[str, Page] = {
            "Why": self.why,
            "Observe next": self.information,
            "Sensitivity": self.sensitivity,
            "Explanation": self.explanation,
            "Scenarios": self.scenarios,
        }
        self.tabs, self._stack = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Analyses")
        for title, page in self._pages.items():
            self.tabs.addTab(title)
            self._stack.addWidget(page)
        self.tabs.currentChanged.connect(self._turn_to)
        close = icon_button(
            window.theme, "close", "Close the Analysis Panel", lambda: window.show_wide(None)
        )
        body = column(target, (self._stack, 1), margin=8)
        self.setLayout(column(row((self.tabs, 1), close), (body, 1), spacing=0))

    def show_page(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._pages).index(title))

    def _turn_to(self, at: int) -> None:
        page = list(self._pages.values())[at]
        self.target.setVisible(page.uses_target)
        self.target.states.setVisible(page.uses_state)
        self._stack.setCurrentWidget(page)
