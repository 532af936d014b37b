"""The Analysis panel's pages, and the target that they share."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtWidgets import QWidget

from bnstudio.gui.analysis.explanation_page import ExplanationPage
from bnstudio.gui.analysis.information_page import InformationPage
from bnstudio.gui.analysis.page import Page
from bnstudio.gui.analysis.scenarios_page import ScenariosPage
from bnstudio.gui.analysis.sensitivity_page import SensitivityPage
from bnstudio.gui.analysis.target import Target
from bnstudio.gui.analysis.why_page import WhyPage
from bnstudio.gui.widgets.wide_panel import PanelTabs

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


class AnalysisTabs(PanelTabs):
    PAGES: ClassVar = {
        "Why": "why",
        "Observe next": "information",
        "Sensitivity": "sensitivity",
        "Explanation": "explanation",
        "Scenarios": "scenarios",
    }

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.target = Target(window.document)
        self._slots[self.title].addWidget(self.target)

    @cached_property
    def why(self) -> WhyPage:
        return self.added("Why", WhyPage(self._window, self.target))

    @cached_property
    def information(self) -> InformationPage:
        return self.added("Observe next", InformationPage(self._window, self.target))

    @cached_property
    def sensitivity(self) -> SensitivityPage:
        return self.added("Sensitivity", SensitivityPage(self._window, self.target))

    @cached_property
    def explanation(self) -> ExplanationPage:
        return self.added("Explanation", ExplanationPage(self._window, self.target))

    @cached_property
    def scenarios(self) -> ScenariosPage:
        return self.added("Scenarios", ScenariosPage(self._window, self.target))

    def prepare(self, page: QWidget) -> None:
        assert isinstance(page, Page)
        self._slots[self.title].insertWidget(0, self.target)
        self.target.setVisible(page.uses_target)
        self.target.states.setVisible(page.uses_state)
