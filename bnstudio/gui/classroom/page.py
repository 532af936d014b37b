"""A page of the classroom, which follows the lesson."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox

from bnstudio.explain.focus import Focus
from bnstudio.gui import page
from bnstudio.gui.classroom.lesson import Lesson

NO_QUERY = "Type a query in the bar above, or click a node's name."


class Page(page.Page):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self.document = lesson, lesson.document
        lesson.changed.connect(self.refresh_if_shown)

    def choice_box(self, title: str, choice: str, tip: str) -> QCheckBox:
        """A box that stays in step with one of the lesson's choices."""
        box, lesson = QCheckBox(title), self.lesson
        box.setToolTip(tip)
        box.setChecked(getattr(lesson.choices, choice))
        box.clicked.connect(lambda checked: lesson.choose(**{choice: checked}))
        lesson.changed.connect(lambda: box.setChecked(getattr(lesson.choices, choice)))
        return box

    def prune_box(self) -> QCheckBox:
        return self.choice_box(
            "Prune",
            "prune",
            "Drop the variables that are not ancestors of the query or the evidence",
        )

    def fractions_box(self) -> QCheckBox:
        return self.choice_box("Fractions", "fractions", "Work in exact fractions")

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.lesson.focus_on(Focus())
