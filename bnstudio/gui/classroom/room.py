"""Brings the classroom into the window when it is first asked for, and puts it on a projector."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QToolBar

from bnstudio.gui.classroom.ask_bar import AskBar
from bnstudio.gui.classroom.lesson import Lesson
from bnstudio.gui.document import Source
from bnstudio.gui.wide_panel import WidePanel
from bnstudio.model.project import Project

if TYPE_CHECKING:
    from bnstudio.gui.classroom.tabs import ClassroomTabs
    from bnstudio.gui.window import MainWindow

_PROJECTED_LINES = 36
"""Type is sized so that about this many lines would fill the screen."""


class Classroom(WidePanel["ClassroomTabs"]):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, "Classroom", "classroom")
        self.lesson = Lesson(window.document)
        self.ask_bar = AskBar(self.lesson)
        self._before_projecting: tuple[QByteArray, Qt.WindowState] | None = None
        keys: dict[str, Callable[[], object]] = {"Esc": self.toggle_projector}
        keys |= dict.fromkeys(("Right", "PgDown", "Space"), lambda: self._step_by(1))
        keys |= dict.fromkeys(("Left", "PgUp"), lambda: self._step_by(-1))
        self._projector_keys = [QShortcut(key, window, act) for key, act in keys.items()]
        # After a click on a state the canvas has the focus, where these keys would move a node.
        on_canvas = Qt.ShortcutContext.WidgetShortcut
        self._canvas_keys = [
            QShortcut(key, window.canvas, keys[key], context=on_canvas) for key in ("Left", "Right")
        ]
        self._enable_keys()
        window.docks.classroom.visibilityChanged.connect(self._enable_keys)
        window.document.replaced.connect(lambda: window.banners.hide("ask"))

        scene = window.canvas.network_scene
        self.lesson.focused.connect(scene.show_focus)
        self.lesson.bars_hidden.connect(scene.hide_bars)
        self.ask_bar.asked.connect(self._show_working)
        self.ask_bar.faulted.connect(lambda text: window.banners.show("ask", text, problem=True))

    def build(self) -> "ClassroomTabs":
        from bnstudio.gui.classroom.tabs import ClassroomTabs

        tabs = ClassroomTabs(self._window)
        tabs.currentChanged.connect(self._enable_keys)
        return tabs

    @property
    def projecting(self) -> bool:
        return self._before_projecting is not None

    def add_question(self) -> None:
        from bnstudio.gui.classroom.questions import edit_question

        count = len(self._window.document.project.exercises)
        edit_question(self._window, self.lesson, count)
        if len(self._window.document.project.exercises) > count:
            self.show("Practice")
            self.tabs.practice.go_to(count)

    def build_model(self) -> None:
        from bnstudio.gui.classroom.markov_dialog import ask_for_model

        built: list[Project] = []
        ask_for_model(self._window, built.append)
        if built and self._window.files.may_discard():
            self._window.document.replace(built[0], Source(built[0].network.name), saved=False)
            self.show("Over time")

    def toggle_projector(self) -> None:
        window, tabs = self._window, self.tabs
        entering, before = not self.projecting, self._before_projecting
        if entering:
            self.show()
        self._before_projecting = (window.saveState(), window.windowState()) if entering else None
        chrome = window.menuBar(), window.statusBar(), tabs.tabBar(), tabs.close_button
        for widget in (*chrome, tabs.solution.options, *window.findChildren(QToolBar)):
            widget.setVisible(not entering)
        style = ""
        if before:
            window.setWindowState(before[1])
            window.restoreState(before[0])
        else:
            size = max(window.screen().size().height() // _PROJECTED_LINES, 18)
            # The lab's two lists must still fit side by side.
            style = f"* {{ font-size: {size * 3 // 4 if tabs.title == 'Orders' else size}px; }}"
            window.showFullScreen()
            window.docks.give_half_to_classroom()
            window.banners.show("projector", "The arrow keys step, and Esc leaves.", seconds=4)
        tabs.solution.view.fills_the_screen = entering
        tabs.setStyleSheet(style)
        self._enable_keys()
        window.canvas.network_scene.hide_notes(entering)
        window.canvas.enlarging = entering
        QTimer.singleShot(150, window.canvas, window.canvas.fit)

    def leave_projector(self) -> None:
        if self.projecting:
            self.toggle_projector()

    def _enable_keys(self) -> None:
        stepping = self.shown and self.tabs.title == "Solution"
        for key in self._projector_keys:
            key.setEnabled(self.projecting)
        for key in self._canvas_keys:
            key.setEnabled(stepping and not self.projecting)

    def _step_by(self, count: int) -> None:
        if self.tabs.title == "Solution":
            self.tabs.solution.view.stepped.emit(count)
        elif self.tabs.title == "Independence":
            self.tabs.independence.view.stepped.emit(count)

    def _show_working(self) -> None:
        """The order lab and the analyses keep the floor, since they follow the query too."""
        if self._window.analysis.shown:
            self._window.analysis.show()
            return
        in_lab = self.shown and self.tabs.title == "Orders"
        self.tabs.solution.start_again()
        self.show(None if in_lab else "Solution")
        (self._window.canvas if in_lab else self.tabs.solution).setFocus()
