"""A page of the classroom, which follows the lesson."""

from PySide6.QtWidgets import QCheckBox

from bnstudio.gui.classroom.panel import Classroom
from bnstudio.gui.pages.page import NO_NODES, Page
from bnstudio.gui.side_panels.cost import PRUNE_TIP
from bnstudio.gui.widgets.basic import check_box

NO_QUERY = "Type a query in the bar above, or click a node's name."


class ClassroomPage(Page):
    def __init__(self, room: Classroom) -> None:
        super().__init__(room.context)
        self.room, self.lesson = room, room.lesson
        self.lesson.changed.connect(self.refresh_if_shown)
        self.build()

    def invite(self, advice: str) -> None:
        """Say what to do for something to show."""
        self.show_nothing(advice if self.document.network else NO_NODES)

    def step_by(self, count: int) -> None:
        """The left and right arrow keys, on a projector."""

    def read_on(self, count: int) -> None:
        """Page Up and Page Down, which are all that a clicker has."""
        self.step_by(count)

    def prune_box(self) -> QCheckBox:
        """A box that stays in step with the lesson's choice."""
        lesson = self.lesson
        box = check_box("Prune", PRUNE_TIP, checked=lesson.choices.prune)
        box.clicked.connect(lambda checked: lesson.choose(prune=checked))
        lesson.changed.connect(lambda: box.setChecked(lesson.choices.prune))
        return box
