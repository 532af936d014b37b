"""Brings the Analysis panel into the window when it is first asked for."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from bnstudio.gui.shell.actions import SEPARATOR as _
from bnstudio.gui.shell.actions import Command
from bnstudio.gui.widgets.wide_panel import WidePanel

if TYPE_CHECKING:
    from bnstudio.gui.analysis.arrow_widths import ArrowWidths
    from bnstudio.gui.analysis.tabs import AnalysisTabs
    from bnstudio.gui.window import MainWindow

_PAGES = {
    "Why": "&Why Did It Move?",
    "Observe next": "What Should I &Observe Next?",
    "Sensitivity": "&Sensitivity",
    "Explanation": "Most Probable &Explanation",
    "Scenarios": "&Compare Scenarios",
}

MENU = [
    *("analysis panel", _),
    *(f"analysis {page}" for page in _PAGES),
    *(_, "reach", "save scenario", "export scenarios", _, "arrow strengths"),
]


class Analysis(WidePanel["AnalysisTabs"]):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, "Analysis", "analysis panel")
        self._weighing = False

    def build(self) -> "AnalysisTabs":
        from bnstudio.gui.analysis.tabs import AnalysisTabs

        return AnalysisTabs(self._window)

    @cached_property
    def _arrow_widths(self) -> "ArrowWidths":
        from bnstudio.gui.analysis.arrow_widths import ArrowWidths

        return ArrowWidths(self._window)

    def commands(self) -> dict[str, Command]:
        document = self._window.document

        def has_nodes() -> int:
            return len(document.network)

        return {
            **{
                f"analysis {page}": Command(text, partial(self.show, page))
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
            **self.toggle_command("Analysis &Panel", "F7"),
        }

    def show(self, page: str | None = None) -> "AnalysisTabs":
        """The selected node becomes the target, unless it is observed."""
        self.tabs.target.take_selected()
        super().show(page).tabBar().setFocus()
        return self.tabs

    def _toggle_arrows(self) -> None:
        self._weighing = not self._weighing
        self._arrow_widths.switch(self._weighing)
