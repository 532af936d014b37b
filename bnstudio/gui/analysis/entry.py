"""Brings the Analysis panel into the window when it is first asked for."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bnstudio.gui.actions import SEPARATOR as _
from bnstudio.gui.actions import Command

if TYPE_CHECKING:
    from bnstudio.gui.analysis.arrow_widths import ArrowWidths
    from bnstudio.gui.analysis.panel import AnalysisPanel
    from bnstudio.gui.window import MainWindow

_PANEL = "Analysis"
_PAGES = {
    "Why": "&Why Did It Move?",
    "Observe next": "What Should I &Observe Next?",
    "Sensitivity": "&Sensitivity",
    "Explanation": "Most Probable &Explanation",
    "Scenarios": "&Compare Scenarios",
}

MENU = [
    *(f"analysis {page}" for page in _PAGES),
    *(_, "reach", "save scenario", "export scenarios", _, "arrow strengths", "analysis panel"),
]


class Analysis(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._weighing = False

    @cached_property
    def panel(self) -> "AnalysisPanel":
        from bnstudio.gui.analysis.panel import AnalysisPanel

        panel = AnalysisPanel(self._window)
        self._window.docks.wide(_PANEL).setWidget(panel)
        return panel

    @cached_property
    def _arrow_widths(self) -> "ArrowWidths":
        from bnstudio.gui.analysis.arrow_widths import ArrowWidths

        return ArrowWidths(self._window)

    @property
    def shown(self) -> bool:
        return self._window.docks.wide(_PANEL).isVisible()

    def commands(self) -> dict[str, Command]:
        document = self._window.document

        def has_nodes() -> int:
            return len(document.network)

        return {
            **{
                f"analysis {page}": Command(text, partial(self.show, page), enabled=has_nodes)
                for page, text in _PAGES.items()
            },
            "reach": Command(
                "&Reach a Probability",
                lambda: self.show("Sensitivity").sensitivity.wanted.setFocus(),
                enabled=has_nodes,
            ),
            "save scenario": Command(
                "Save Evidence as Sce&nario…",
                lambda: self.show("Scenarios").scenarios.save(),
                enabled=has_nodes,
            ),
            "export scenarios": Command(
                "E&xport Scenarios' Posteriors…",
                lambda: self.show("Scenarios").scenarios.export_table(()),
                enabled=lambda: document.project.scenarios,
            ),
            "arrow strengths": Command(
                "Show &Arrow Strengths", self._toggle_arrows, checked=lambda: self._weighing
            ),
            "analysis panel": Command("Show or Hide the Analysis &Panel", self.toggle, ["F7"]),
        }

    def show(self, page: str | None = None) -> "AnalysisPanel":
        """The selected node becomes the target, unless it is observed."""
        panel = self.panel
        panel.target.take_selected()
        panel.show_page(page)
        self._window.show_wide(_PANEL)
        panel.tabs.setFocus()
        return panel

    def toggle(self) -> None:
        if self.shown:
            self._window.show_wide(None)
        else:
            self.show()

    def _toggle_arrows(self) -> None:
        self._weighing = not self._weighing
        self._arrow_widths.switch(self._weighing)
