"""A page that runs one job on request, and shows its result only while that is still true."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from bnstudio.errors import Error
from bnstudio.gui.canvas.links import Link
from bnstudio.gui.data.cases.casebook import Casebook, Relayed
from bnstudio.gui.data.choice_buttons import ChoiceButton
from bnstudio.gui.jobs.progress import ProgressRow
from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.gui.widgets.basic import Message, Piece, button, column
from bnstudio.jobs import Job
from bnstudio.model.cases import Cases

Result = TypeVar("Result")
Work = Callable[[Job], Result]

MOST_LINKS = 150
"""More would hide the network. The one that is picked in a list is drawn too."""


class JobPage(QWidget, Generic[Result]):
    """Unlike a classroom page it works on while out of sight, since its job may take minutes."""

    reported = Signal(float, object)
    updated = Signal()
    """The result, or its links, may differ."""

    def __init__(self, book: Casebook, verb: str, purpose: str) -> None:
        super().__init__()
        self.book, self.document = book, book.document
        self.result: Result | None = None
        self._purpose = purpose
        self._basis: tuple[object, ...] | None = None
        self.lane = LatestJobWorker(self)
        self.progress = ProgressRow(self.lane, self.cancel)
        self.reported.connect(self._take)
        self.run_button = button(verb, self.run)
        self.message = Message()
        self.results = QWidget()

    def arrange(self, form: Sequence[Piece], results: Sequence[Piece]) -> None:
        """Called once, when a page has made its widgets."""
        self.results.setLayout(column(*results))
        self.column = column(*form, self.progress, self.message, (self.results, 1000), None)
        self.setLayout(self.column)
        self.results.hide()
        self.book.changed.connect(self.follow)
        self.document.changed.connect(lambda change: self.follow() if change.answers else None)
        self.follow()

    def watch(self, *fields: QWidget) -> None:
        """A result is given up when one of these changes."""
        for field in fields:
            if isinstance(field, QSpinBox | QDoubleSpinBox):
                field.valueChanged.connect(self.follow)
            elif isinstance(field, QComboBox):
                field.activated.connect(self.follow)
            elif isinstance(field, ChoiceButton):
                field.changed.connect(self.follow)
            elif isinstance(field, QAbstractButton):
                field.clicked.connect(self.follow)

    def basis(self) -> tuple[object, ...]:
        """All that a result rests on."""
        raise NotImplementedError

    def work(self) -> Work[Result]:
        raise NotImplementedError

    def receive(self, value: Result) -> None:
        raise NotImplementedError

    def show_partial(self, partial: object) -> None:
        """The job has reported a result so far."""

    def update_form(self) -> None:
        """Bring the fields into step with the network and with each other."""

    def forget(self) -> None:
        """Clear whatever a job has left outside `results`."""

    def obstacle(self) -> str:
        """Why the job cannot run, and what to do about it."""
        return self.book.obstacle

    def links(self) -> Sequence[Link]:
        return ()

    def pick(self, link: Link) -> None:
        """One of the page's links was clicked."""

    @property
    def current(self) -> bool:
        return not self.obstacle() and self._basis == self.basis()

    @property
    def cases(self) -> Cases:
        assert self.book.cases is not None
        return self.book.cases

    def follow(self) -> None:
        self.update_form()
        obstacle = self.obstacle()
        self.run_button.setEnabled(not obstacle)
        if obstacle or self._basis is None:
            self._give_up(obstacle or self._purpose, "muted")
        elif not self.current:
            self._give_up(f"The last result is out of date. {self._purpose}", "muted")

    def run(self) -> None:
        if self.obstacle():
            return
        self._give_up("Working…", "muted")
        self._basis = self.basis()
        self.progress.begin()
        work, emit = self.work(), self.reported.emit
        self.lane.submit(lambda job: [work(Relayed(job, emit))], self.receive, self.fail)

    def cancel(self) -> None:
        self._give_up(f"Cancelled. {self._purpose}", "muted")

    def fail(self, error: Error) -> None:
        basis = self._basis
        self._give_up(str(error), "problem")
        self._basis = basis

    def finish(self, result: Result, *lines: str, role: str = "") -> None:
        self.result = result
        self.message.say(*lines, role=role)
        self.results.show()
        self.updated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus or, in the form, runs the job."""
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape and self.lane.busy:
            self.cancel()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif isinstance(focused, QAbstractButton):
            focused.click()
        elif not (focused and self.results.isAncestorOf(focused)):
            self.run()

    def _take(self, share: float, partial: object) -> None:
        if self.lane.busy:
            self.progress.show_share(share)
            if partial is not None:
                self.show_partial(partial)

    def _give_up(self, message: str, role: str) -> None:
        self.lane.cancel()
        shown, self.result, self._basis = self.result is not None, None, None
        self.results.hide()
        self.forget()
        self.message.say(message, role=role)
        if shown:
            self.updated.emit()
