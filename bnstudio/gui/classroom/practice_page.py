"""Practice: the file's questions and made-up ones, marked as they are answered."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSpinBox

from bnstudio.classroom.practice.generating import generate
from bnstudio.classroom.practice.kinds import KINDS, pose
from bnstudio.classroom.practice.posed import Posed
from bnstudio.documents.focus import Focus, Tag
from bnstudio.documents.tree import Heading
from bnstudio.gui.classroom.answer_form import AnswerForm
from bnstudio.gui.classroom.lesson import labels_of
from bnstudio.gui.classroom.page import ClassroomPage
from bnstudio.gui.classroom.page_view import PageView
from bnstudio.gui.classroom.questions import (
    KIND_TITLES,
    edit_question,
    set_exercises,
    swap_exercises,
)
from bnstudio.gui.widgets.basic import Message, button, icon_button, named, narrow_combo
from bnstudio.gui.widgets.layouts import column, row
from bnstudio.inference.query import Query
from bnstudio.model import Exercise

_SEED_TIP = "The same seed and kind always make up the same question"


class PracticePage(ClassroomPage):
    def build(self) -> None:
        self.posed: Posed | None = None
        self._made_up: Exercise | None = None
        self._at = 0
        self._saved: tuple[Exercise, ...] = ()
        self._made_from: tuple[int, object] | None = None
        self._typed: dict[str, list[str]] = {}
        self._solved: set[str] = set()
        """Exercises are known by their repr in both."""
        self.questions = narrow_combo("Question")
        self.questions.setPlaceholderText("No questions yet")
        self.kind = narrow_combo("Kind of question to make up", {"": "Any kind", **KIND_TITLES})
        self.seed = named(QSpinBox(prefix="Seed ", maximum=999_999), "Seed", _SEED_TIP)
        self.view = PageView("Question", self.theme)
        self.form, self.verdict = AnswerForm(), Message()
        self.make_button = button("Make One Up", self._make_up)
        self.check_button = button("Check", self._check)
        self.solution_button = button("Show Solution", self._show_solution)
        self.next_button = button("Next ›", self._next)
        self.keep_button = button("Keep in File", self._keep, "Save this question with the network")
        self.edit_button = button("Edit…", lambda: edit_question(self, self.lesson, self._at))
        self.export_button = button("Export Handout…", self.room.export_handout)
        self.remove_button = button("Remove", self._remove)
        self.earlier_button, self.later_button = (
            icon_button(self.theme, icon, f"Move the question {way}", partial(self._move, by))
            for icon, way, by in (("up", "earlier", -1), ("down", "later", 1))
        )
        moving = self.earlier_button, self.later_button
        self._for_saved = *moving, self.edit_button, self.remove_button
        answering = self.check_button, self.solution_button, self.next_button
        self.setLayout(
            column(
                row((self.questions, 1), self.keep_button, *self._for_saved),
                row((self.kind, 1), self.seed, self.make_button),
                *self.report,
                (self.view, 1),
                self.form,
                self.verdict,
                row(*answering, None, self.export_button),
            )
        )
        self.questions.activated.connect(self.go_to)
        self.form.submitted.connect(self._check)
        self.document.changed.connect(self._follow_exercises)
        self.document.replaced.connect(self._start_afresh)

    def go_to(self, at: int) -> None:
        self._at = at
        self.refresh_if_shown()

    def read_on(self, count: int) -> None:
        self.view.scroll_on(count)

    def refresh(self) -> None:
        self.context.scene.hide_bars(True)
        saved = self._saved = self.document.project.exercises
        network, fractions = self.document.network, self.lesson.choices.fractions
        every = [*saved, self._made_up] if self._made_up else saved
        self._at = at = max(min(self._at, len(every) - 1), 0)
        self.questions.clear()
        self.questions.addItems(
            [self._title(n if n <= len(saved) else "Made up", e) for n, e in enumerate(every, 1)]
        )
        self.context.scene.show_focus(_focus_of(every[at]) if every else Focus())
        self.questions.setCurrentIndex(at)
        for each in (self.make_button, self.next_button, self.export_button):
            each.setEnabled(bool(network))
        self.keep_button.setVisible(len(saved) <= at < len(every))
        for control in self._for_saved:
            control.setVisible(at < len(saved))
        self.earlier_button.setEnabled(at > 0)
        self.later_button.setEnabled(at < len(saved) - 1)
        if not every:
            self.invite(
                "This network has no questions yet. Press Make One Up, or write one with Teach "
                "> Add Question."
            )
            return
        if posed := self.posed:
            same = (posed.exercise, posed.fractions) == (every[at], fractions)
            worded_alike = labels_of(posed.network) == labels_of(network)
            if same and worded_alike and posed.network.same_model(network):
                return
        self.work(lambda _: pose(network, every[at], fractions=fractions), self._show)

    def clear(self) -> None:
        self._show(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.scene.hide_bars(False)
        super().hideEvent(event)

    def _follow_exercises(self) -> None:
        if self.document.project.exercises != self._saved:
            self.refresh_if_shown()

    def _show(self, posed: Posed | None) -> None:
        if self.posed:
            self._typed[repr(self.posed.exercise)] = self.form.answers
        self.posed = posed
        self.view.show_blocks(posed.question if posed else ())
        self.form.show_question(posed, self._typed.get(repr(posed.exercise), []) if posed else [])
        self.verdict.hide()
        for each in (self.check_button, self.solution_button):
            each.setEnabled(posed is not None)

    def _check(self) -> None:
        if self.posed:
            mark = self.posed.mark(self.form.answers)
            verdict, role = ("✓ Right.", "right") if mark.right else ("✗ Not yet.", "problem")
            self.verdict.say(f"{verdict} {mark.message}", role=role)
            self.form.point_at(mark.cell)
            if mark.right:
                self._solved.add(repr(self.posed.exercise))
                self.refresh_if_shown()

    def _show_solution(self) -> None:
        if posed := self.posed:
            opening = [*posed.question, Heading("Solution")]
            self.progress.begin()
            self.lane.perform(
                lambda _: opening + posed.solution(), self.view.show_blocks, self.fail
            )

    def _next(self) -> None:
        if self._at + 1 < len(self.document.project.exercises):
            self.go_to(self._at + 1)
        else:
            self._make_up()

    def _make_up(self) -> None:
        if self._made_from == (self.seed.value(), self.kind.currentData()):
            self.seed.stepUp()
        network, seed, kind = self.document.network, self.seed.value(), self.kind.currentData()
        self._made_from = seed, kind
        turn = seed % len(KINDS)
        kinds = [kind] if kind else [*KINDS][turn:] + [*KINDS][:turn]

        def show(exercise: Exercise) -> None:
            self._made_up = exercise
            self.go_to(len(self.document.project.exercises))

        self.work(lambda job: generate(network, 1, seed, kinds, job)[0], show)

    def _keep(self) -> None:
        exercise, self._made_up = self._made_up, None
        assert exercise
        set_exercises(self.document, "Add Question", len(self.document.project.exercises), exercise)

    def _move(self, by: int) -> None:
        self._at += by
        swap_exercises(self.document, self._at - by, self._at)

    def _remove(self) -> None:
        set_exercises(self.document, "Remove Question", self._at, None)

    def _start_afresh(self) -> None:
        self._show(None)
        self._made_up = self._made_from = None
        self._typed.clear()
        self._solved.clear()
        self.go_to(0)

    def _title(self, number: object, exercise: Exercise) -> str:
        query = Query(exercise.targets, exercise.evidence, exercise.event)
        about = " and ".join(query.targets) if exercise.kind == "independence" else str(query)
        title = " ".join(f"{number}. {KIND_TITLES[exercise.kind]}: {about}".split())
        if exercise.missing_from(self.document.network):
            return f"⚠ Broken: {title}"
        return f"✓ {title}" if repr(exercise) in self._solved else title


def _focus_of(exercise: Exercise) -> Focus:
    """The question's own evidence, in place of the canvas's."""
    by_state = exercise.kind != "independence"
    given = {
        name: Tag(f"= {state}"[:24] if by_state else "given", "finding")
        for name, state in exercise.evidence.items()
    }
    return Focus(given | dict.fromkeys(exercise.targets, Tag("asked", "accent")))
