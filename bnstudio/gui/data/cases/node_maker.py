"""Makes nodes of the open file's columns, in the background."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QObject, Signal

from bnstudio.formats.cases.columns import CaseFile
from bnstudio.gui.data.cases.casebook import Casebook
from bnstudio.gui.data.cases.column_editor import ColumnEditor
from bnstudio.gui.data.cases.column_nodes import Grown, with_new_nodes, with_states_of
from bnstudio.gui.jobs.waiting import run_cancellable
from bnstudio.gui.shell.theme import Theme
from bnstudio.jobs import Job
from bnstudio.learning.data.nodes_from_columns import node_for, start_from
from bnstudio.model.node import Node

NewNodes = tuple[Sequence[Node], Sequence[str]]
"""With notices of how they were made."""


class NodeMaker(QObject):
    started = Signal(str)
    added = Signal()
    outdated = Signal()
    """Another network was opened while nodes were being made for the last."""

    def __init__(self, book: Casebook, editor: ColumnEditor, theme: Theme) -> None:
        super().__init__(editor)
        self.book, self.document, self._editor, self._theme = book, book.document, editor, theme
        self.made: tuple[tuple[str, ...], Sequence[str]] = (), ()
        """The network's nodes just after some were made from columns, and notices of that."""
        self._adding = False
        book.reading.connect(self._give_way)
        self.document.replaced.connect(self._stop_adding)
        editor.add_wanted.connect(self.add_node)
        editor.cut_wanted.connect(lambda: run_cancellable(self.cut))

    def add_nodes(self) -> None:
        """Of the columns with no node, but for identifiers and those that were set aside."""
        choices = self.book.choices
        readings = self._editor.readings
        used = [column.name for column in readings.matched] if readings else []
        used += [name for name, node in choices.columns.items() if node is None]

        def make(file: CaseFile, job: Job) -> NewNodes:
            started = start_from(file, {}, used, choices.counts, job)
            return started.network.nodes, [n for n in started.notices if n not in file.notices]

        self._make(make)

    def add_node(self) -> None:
        if own := self._editor.column:
            self._make(lambda file, _: ([node_for(file, file.column(own.name))], ()))

    def cut(self) -> None:
        from bnstudio.gui.data.cases.cut_dialog import ask_for_cut

        if self.book.waiting or not (self._editor.readings and (own := self._editor.column)):
            return
        matched = self._editor.readings.matched.get(own)
        present = self.document.network.node(matched.node.name) if matched else None

        def accept(node: Node) -> None:
            if present:
                self.made = (), ()
                project = with_states_of(self.document.project, present.name, node)
                self.document.apply("Cut into Intervals", project, [present.name])
            else:
                self._add(([node], ()))

        ask_for_cut(self._editor.window(), self.book, own.name, present, self._theme, accept)

    def _make(self, make: Callable[[CaseFile, Job], NewNodes]) -> None:
        book, file, choices = self.book, self.book.file, self.book.choices
        project = self.document.project

        def work(job: Job) -> Iterator[tuple[NewNodes, Grown]]:
            assert file is not None
            new = make(choices.blanked(file), job)
            yield new, with_new_nodes(project, new[0])

        def receive(made: tuple[NewNodes, Grown]) -> None:
            self._add(made[0], made[1] if self.document.project is project else None)

        book.lane.submit(work, receive, lambda error: book.failed.emit(book.worded(error)))
        self.started.emit("Making nodes…")
        self._adding = True

    def _stop_adding(self) -> None:
        if self._adding and self.book.lane.busy:
            self.outdated.emit()

    def _add(self, new: NewNodes, grown: Grown | None = None) -> None:
        project, given = grown or with_new_nodes(self.document.project, new[0])
        self.made = project.network.variables, new[1]
        self.document.apply("Add Nodes from Cases", project, list(given.values())[-1:])
        choices = self.book.choices
        for name, node in given.items():
            if name != node or name in choices.columns:
                choices = choices.with_node(name, node)
        self.book.choose(choices)
        self.added.emit()

    def _give_way(self) -> None:
        """The lane has passed to the reading of another file."""
        self._adding = False
