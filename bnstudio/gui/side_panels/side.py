"""The right panel: the method, the current node's posterior, and what it takes to compute."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from bnstudio.gui.context import Context
from bnstudio.gui.side_panels.convergence import ConvergencePanel
from bnstudio.gui.side_panels.cost import CostPanel
from bnstudio.gui.side_panels.method import MethodPicker
from bnstudio.gui.side_panels.posterior import PosteriorPanel
from bnstudio.gui.widgets.basic import column
from bnstudio.inference.catalogue import METHODS


class SidePanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        document, inference, theme = context.document, context.inference, context.theme
        self._inference = inference
        self.picker = MethodPicker(inference)
        self.posterior = PosteriorPanel(document, inference, theme)
        self.cost = CostPanel(context)
        self.convergence = ConvergencePanel(document, inference, theme)
        self.tabs = QTabWidget()
        for page, title in ((self.cost, "Elimination cost"), (self.convergence, "Convergence")):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, title)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self.posterior)
        self.splitter.addWidget(self.tabs)
        self.splitter.setSizes([2000, 3000])
        self.setLayout(column(self.picker, (self.splitter, 1), margin=8, spacing=10))
        inference.settings_changed.connect(self._show_fitting_tab)

    def _show_fitting_tab(self) -> None:
        exact = METHODS[self._inference.settings.method].exact
        self.tabs.setCurrentWidget(self.cost if exact else self.convergence)
