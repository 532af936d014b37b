"""Brings the classroom into the window when it is first asked for, and puts it on a projector."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from bnstudio.gui.classroom.ask_bar import AskBar
from bnstudio.gui.classroom.lesson import Lesson
from bnstudio.gui.classroom.projector import Projector
from bnstudio.gui.document import Source
from bnstudio.gui.widgets.wide_panel import WidePanel
from bnstudio.model.project import Project

if TYPE_CHECKING:
    from bnstudio.gui.classroom.tabs import ClassroomTabs
    from bnstudio.gui.window import MainWindow


class Classroom(WidePanel["ClassroomTabs"]):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, "Classroom", "classroom")
        self.lesson = Lesson(window.document)
        self.ask_bar = AskBar(self.lesson, lambda: self._in_lab)
        self.projector = Projector(window, self.ask_bar)
        keys: dict[str, Callable[[], object]] = {
            "Right": lambda: self.tabs.page.step_by(1),
            "Left": lambda: self.tabs.page.step_by(-1),
            "PgUp": lambda: self.tabs.page.read_on(-1),
        }
        keys |= dict.fromkeys(("PgDown", "Space"), lambda: self.tabs.page.read_on(1))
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
        self.ask_bar.faulted.connect(self._show_fault)
        self.ask_bar.assumed.connect(lambda text: window.banners.show("ask", text))
        self.projector.toggled.connect(self._enable_keys)

    def build(self) -> "ClassroomTabs":
        from bnstudio.gui.classroom.tabs import ClassroomTabs

        tabs = ClassroomTabs(self._window)
        tabs.currentChanged.connect(self._enable_keys)
        return tabs

    @property
    def _in_lab(self) -> bool:
        return self.shown and self.tabs.title == "Orders"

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
        if self.projector.on:
            self.projector.leave()
            return
        if not (self._window.analysis.shown or self._window.data.shown):
            self.show()
        self.projector.enter()

    def leave_projector(self) -> None:
        self.projector.leave()

    def _enable_keys(self) -> None:
        stepping = self.shown and self.tabs.title == "Solution"
        for key in self._projector_keys:
            key.setEnabled(self.shown and self.projector.on)
        for key in self._canvas_keys:
            key.setEnabled(stepping and not self.projector.on)

    def _show_fault(self, text: str, states_left_out: bool) -> None:
        def compare() -> None:
            self.show("Orders")
            self.ask_bar.ask()

        remedies = {"Compare Orders": compare} if states_left_out else {}
        self._window.banners.show("ask", text, remedies, problem=True)

    def _show_working(self) -> None:
        """The order lab and the analyses keep the floor, since they follow the query too."""
        if self._window.analysis.shown:
            self._window.analysis.show(self._window.analysis.current)
            return
        in_lab = self._in_lab
        self.tabs.solution.start_again()
        self.show(None if in_lab else "Solution")
        (self._window.canvas if in_lab else self.tabs.solution).setFocus()
