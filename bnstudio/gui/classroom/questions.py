"""Writing the questions that are saved in a network's file."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from bnstudio.classroom.practice.kinds import KINDS, pose
from bnstudio.errors import InvalidQuery
from bnstudio.gui.classroom.lesson import Lesson
from bnstudio.gui.document import Document
from bnstudio.gui.editing.properties import TextBox
from bnstudio.gui.jobs.waiting import wait_for
from bnstudio.gui.widgets.basic import check_box, combo, label
from bnstudio.gui.widgets.dialogs import fill_in
from bnstudio.inference.notation import parse_order, parse_query, query_text, written
from bnstudio.inference.query import Query
from bnstudio.model import Exercise

KIND_TITLES: dict[str, str] = {name: kind.title for name, kind in KINDS.items()}
_ADVICE = {
    "classify": "Any query.",
    "independence": "Write the two variables and what is given, as in P(X, Y | Z=z).",
    "factor": "Give the order up to the step whose result is asked for.",
    "order": "Give the whole of a poor order, for the student to beat.",
    "posterior": "If you give an order, the answer key eliminates in it.",
}


def set_exercises(document: Document, label: str, at: int, exercise: Exercise | None) -> None:
    """Replace or remove one or, at a place past the last, add one."""
    exercises = list(document.project.exercises)
    exercises[at : at + 1] = [exercise] if exercise else []
    document.apply(label, replace(document.project, exercises=tuple(exercises)))


def swap_exercises(document: Document, at: int, other: int) -> None:
    exercises = list(document.project.exercises)
    exercises[at], exercises[other] = exercises[other], exercises[at]
    document.apply("Move Question", replace(document.project, exercises=tuple(exercises)))


def edit_question(parent: QWidget, lesson: Lesson, at: int) -> None:
    """Opens the dialog for a question. One past the last starts from the lesson's own query."""
    document, order_so_far = lesson.document, lesson.choices.order or ()
    now = lesson.query or Query(document.network.variables[:1])
    fresh = Exercise(
        "posterior", now.targets, now.evidence, now.event, order_so_far, lesson.choices.prune
    )
    earlier = (*document.project.exercises, fresh)[at]
    kind, advice = combo("Kind", KIND_TITLES), label(role="muted")
    kind.setCurrentIndex(kind.findData(earlier.kind))
    prune = check_box("Variables may be pruned", checked=earlier.prune)
    query = QLineEdit(query_text(Query(earlier.targets, earlier.evidence, earlier.event)))
    order, words = QLineEdit(", ".join(map(written, earlier.order))), TextBox(earlier.text)

    def follow_kind() -> None:
        advice.setText(_ADVICE[kind.currentData()])
        for widget in (order, prune):
            widget.setEnabled(kind.currentData() not in ("classify", "independence"))

    kind.currentIndexChanged.connect(follow_kind)
    follow_kind()

    def accept() -> None:
        asked = parse_query(document.network, query.text())
        steps = parse_order(document.network, order.text()) if order.isEnabled() else []
        if asked.conditions.likelihoods or asked.conditions.interventions:
            raise InvalidQuery("A question can give findings, but no likelihood or intervention.")
        exercise = Exercise(
            kind.currentData(),
            asked.targets,
            asked.evidence,
            asked.event,
            tuple(steps),
            prune.isChecked(),
            words.text,
        )
        wait_for("Checking the question", lambda _: pose(document.network, exercise))
        set_exercises(
            document, "Add Question" if earlier is fresh else "Edit Question", at, exercise
        )

    fields = {
        "Kind": kind,
        "": advice,
        "Query": query,
        "Order": order,
        " ": prune,
        "Your own words": words,
    }
    fill_in(parent, "Question", fields, accept)
