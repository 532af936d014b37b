"""Fills the screen with the canvas and whichever wide panel is open, in large type."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QToolBar

from bnstudio.gui.classroom.ask_bar import AskBar

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

_LINES = 36
"""Type is sized so that about this many lines would fill the screen."""
_SHARES = {"Classroom": (0.55, 1.0), "Analysis": (0.6, 0.85), "Data": (0.6, 0.85)}
"""Of the screen's width, and of the full size of type. Two panels have long rows of controls."""


class Projector(QObject):
    toggled = Signal()

    def __init__(self, window: "MainWindow", ask_bar: AskBar) -> None:
        super().__init__(window)
        self._window, self._ask_bar = window, ask_bar
        self._before: tuple[QByteArray, Qt.WindowState] | None = None
        self._escape = QShortcut("Esc", window, self._back_out)
        self._escape.setEnabled(False)
        ask_bar.begun.connect(partial(self._show_toolbar, True))
        ask_bar.left.connect(partial(self._show_toolbar, False))

    @property
    def on(self) -> bool:
        return self._before is not None

    def enter(self) -> None:
        window = self._window
        self._before = window.saveState(), window.windowState()
        for dock in (window.docks.left, window.docks.bottom):
            dock.hide()
        window.showFullScreen()
        window.banners.show("projector", "Ctrl+K asks a query, and Esc leaves.", seconds=4)
        self._dress()
        QTimer.singleShot(100, self, self._share_the_screen)

    def leave(self) -> None:
        if self._before:
            (panels, state), self._before = self._before, None
            self._window.banners.hide("projector")
            self._dress()
            self._window.setWindowState(state)
            self._window.restoreState(panels)

    def _dress(self) -> None:
        window, on = self._window, self.on
        for widget in (window.menuBar(), window.statusBar(), *window.findChildren(QToolBar)):
            widget.setVisible(not on)
        size = max(window.screen().size().height() // _LINES, 18)
        for title, (_, share) in _SHARES.items():
            window.docks.wide(title).setStyleSheet(_style(round(size * share), size * 2 // 3) * on)
        self._ask_bar.setStyleSheet(_style(size, size) * on)
        self._escape.setEnabled(on)
        window.canvas.network_scene.hide_notes(on)
        window.canvas.enlarging = on
        self.toggled.emit()
        QTimer.singleShot(150, window.canvas, window.canvas.fit)

    def _share_the_screen(self) -> None:
        window = self._window
        for title, (share, _) in _SHARES.items():
            if self.on and (dock := window.docks.wide(title)).isVisible():
                width = round(window.screen().size().width() * share)
                window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)

    def _show_toolbar(self, visible: bool) -> None:
        if self.on and (toolbar := self._ask_bar.parentWidget()):
            toolbar.setVisible(visible)

    def _back_out(self) -> None:
        if self._ask_bar.hasFocus():
            self._window.canvas.setFocus()
        else:
            self.leave()


def _style(size: int, controls: int) -> str:
    """What only the lecturer reads stays small, to leave room for what the class does."""
    return f"* {{ font-size: {size}px; }} QTabBar, #controls * {{ font-size: {controls}px; }}"
