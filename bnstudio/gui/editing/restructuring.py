"""The edits of a whole diagram that may take a while: laying out, reversing and absorbing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from bnstudio import edits
from bnstudio.drawing.placement import laid_out
from bnstudio.edits.reshaping import Reshaped, absorb, reverse_arrow
from bnstudio.errors import Error
from bnstudio.gui.document import Selection
from bnstudio.gui.jobs.worker import Value
from bnstudio.jobs import Job
from bnstudio.model.project import Project
from bnstudio.text import counted

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


def lay_out(window: "MainWindow") -> None:
    document, project = window.document, window.document.project

    def work(_: Job) -> Iterator[Project]:
        yield laid_out(project)

    def receive(tidy: Project) -> None:
        spots = {n: at for n, at in tidy.diagram.positions.items() if n in document.network}
        moved = edits.move(document.project, spots)
        if moved.diagram.notes == project.diagram.notes:
            moved = edits.with_notes(moved, tidy.diagram.notes)
        document.apply("Lay Out", moved)
        window.canvas.fit()

    _submit(window, "Laying out…", work, receive)


def reverse_selected(window: "MainWindow") -> None:
    if arrow := window.document.selected_arrow:
        turned = Selection(arrows=frozenset([(arrow[1], arrow[0])]))
        _reshape(window, "Reverse Arrow", lambda project, _: reverse_arrow(project, *arrow), turned)


def absorb_selected(window: "MainWindow") -> None:
    nodes = window.document.selection.nodes
    _reshape(window, "Absorb", lambda p, job: absorb(p, nodes, job), Selection())


def _reshape(
    window: "MainWindow",
    label: str,
    edit: Callable[[Project, Job], Reshaped],
    select: Selection,
) -> None:
    document, project = window.document, window.document.project

    def work(job: Job) -> Iterator[Reshaped]:
        yield edit(project, job)

    def receive(reshaped: Reshaped) -> None:
        if document.project is not project:
            _reshape(window, label, edit, select)
            return
        document.apply(label, reshaped.project, select)
        joined = set(map(frozenset, project.network.dag.arrows))
        added = sum(frozenset(arrow) not in joined for arrow in document.network.dag.arrows)
        news = [f"Added {counted(added, 'arrow')} to keep the joint distribution."] * bool(added)
        window.banners.show("reshaping", "\n".join((*news, *reshaped.notices)), seconds=10)

    _submit(window, "Working out the new tables…", work, receive)


def _submit(
    window: "MainWindow",
    doing: str,
    work: Callable[[Job], Iterator[Value]],
    receive: Callable[[Value], None],
) -> None:
    """If the work takes a while, a banner says so and offers to cancel."""
    document, project, lane = window.document, window.document.project, window.layout_lane
    announce = partial(window.banners.show, "reshaping")

    def succeed(value: Value) -> None:
        announce("")
        receive(value)

    def fail(error: Error) -> None:
        announce("")
        document.refused.emit(str(error))

    def cancel() -> None:
        lane.cancel()
        announce("")

    def offer_to_cancel() -> None:
        if lane.busy and document.project is project:
            announce(doing, {"Cancel": cancel}, closable=False)

    lane.submit(work, succeed, fail)
    QTimer.singleShot(100, window, offer_to_cancel)
