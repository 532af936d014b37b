"""Arranges the panels around the canvas, and remembers how the user left them."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

_Area = Qt.DockWidgetArea


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.left = self._dock("Nodes", _Area.LeftDockWidgetArea)
        self.bottom = self._dock("Table", _Area.BottomDockWidgetArea)
        self.right = self._dock("Side", _Area.RightDockWidgetArea)
        self.right.setObjectName("Posterior")  # The name under which layouts are remembered.
        self._wide: list[QDockWidget] = []
        self._other_width = 0
        self.right.toggleViewAction().triggered.connect(lambda: self.show_wide(None))

    def add_wide(self, title: str) -> QDockWidget:
        """A panel that takes the place of the side panel, and more width, while it shows."""
        dock = self._dock(title, _Area.RightDockWidgetArea)
        dock.hide()
        self._wide.append(dock)
        return dock

    def show_wide(self, dock: QDockWidget | None) -> None:
        """Show a wide panel in place of any other. With none, the side panel comes back."""
        shown = next((each for each in self._wide if not each.isHidden()), self.right)
        coming = dock or self.right
        if coming is shown:
            return
        width = shown.width()
        if self.right in (shown, coming):
            usual = self._window.fontMetrics().height() * 39
            width, self._other_width = self._other_width or usual, width
        shown.hide()
        coming.show()
        self._window.resizeDocks([coming], [width], Qt.Orientation.Horizontal)

    def toggles(self) -> list[QAction]:
        return [dock.toggleViewAction() for dock in (self.left, self.bottom, self.right)]

    def reset(self) -> None:
        self.show_wide(None)
        for dock in (self.left, self.bottom, self.right):
            dock.show()
        line = self._window.fontMetrics().height()
        sides, widths = [self.left, self.right], [line * 12, line * 22]
        self._window.resizeDocks(sides, widths, Qt.Orientation.Horizontal)
        self._window.resizeDocks([self.bottom], [line * 15], Qt.Orientation.Vertical)

    def restore(self) -> None:
        window, settings = self._window, QSettings()
        geometry, state = settings.value("window/geometry"), settings.value("window/state")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableGeometry()
            window.resize(min(1440, room.width()), min(900, room.height() - 30))
        if not (isinstance(state, QByteArray) and window.restoreState(state)):
            self.reset()

    def remember(self) -> None:
        self.show_wide(None)
        settings = QSettings()
        settings.setValue("window/geometry", self._window.saveGeometry())
        settings.setValue("window/state", self._window.saveState())

    def _dock(self, title: str, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(f"{title} Panel", self._window)
        dock.setObjectName(title)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        # A small screen has no room for title bars, and the View menu hides a panel.
        dock.setTitleBarWidget(QWidget())
        self._window.addDockWidget(area, dock)
        return dock
