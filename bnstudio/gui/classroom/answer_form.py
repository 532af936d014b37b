"""Where a practice question is answered: a choice, or a field for each cell."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QRadioButton, QScrollArea

from bnstudio.classroom.practice.posed import Posed
from bnstudio.gui.widgets.basic import Field, set_role
from bnstudio.gui.widgets.dialogs import name_label
from bnstudio.gui.widgets.layouts import holding, row

_MOST_ROWS_IN_SIGHT = 6


class AnswerForm(QScrollArea):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Your answer")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.fields: list[QLineEdit] = []
        self.choices: list[QRadioButton] = []

    @property
    def answers(self) -> list[str]:
        chosen = [choice.text() for choice in self.choices if choice.isChecked()]
        return [field.text() for field in self.fields] or chosen or [""]

    def show_question(self, posed: Posed | None, answers: Sequence[str] = ()) -> None:
        self.choices = [QRadioButton(choice) for choice in (posed.choices if posed else ())]
        self.fields = [Field(cell, posed.prompt) for cell in posed.cells] if posed else []
        for field, text in zip(self.fields, answers):
            field.setText(text)
        for choice in self.choices:
            choice.setChecked(choice.text() in answers)
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        if self.choices:
            form.addRow(row(*self.choices, None, spacing=14))
        for field in self.fields:
            form.addRow(name_label(field.accessibleName(), widest=300), field)
            field.returnPressed.connect(lambda field=field: self._go_on_from(field))
        content = holding(form)
        self.setWidget(content)
        share = min(1, _MOST_ROWS_IN_SIGHT / max(len(self.fields), 1))
        self.setFixedHeight(round(content.sizeHint().height() * share) + 2 if posed else 0)

    def point_at(self, cell: int | None) -> None:
        for at, field in enumerate(self.fields):
            set_role(field, "wrong" if at == cell else "")
            if at == cell:
                field.setFocus()
                field.selectAll()
                self.ensureWidgetVisible(field)

    def _go_on_from(self, field: QLineEdit) -> None:
        """Enter goes to the next empty field or, if there is none, checks the answer."""
        later = self.fields[self.fields.index(field) + 1 :]
        if empty := next((each for each in later if not each.text()), None):
            empty.setFocus()
            self.ensureWidgetVisible(empty)
        else:
            self.submitted.emit()
