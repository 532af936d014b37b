"""Copies and pastes nodes, with their notes and groups, within a window or between two."""

from functools import partial, reduce

from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF
from PySide6.QtGui import QGuiApplication

from bnstudio import edits
from bnstudio.drawing.backdrop import note_rect
from bnstudio.drawing.placement import diagram_rects
from bnstudio.errors import Error
from bnstudio.formats.common.writing import WriteOptions
from bnstudio.formats.registry import NATIVE
from bnstudio.gui.document import Document, Selection
from bnstudio.gui.jobs.waiting import wait_for
from bnstudio.model import Project

_NODES_TYPE = "application/x-bnstudio-nodes"
_PASTE_GAP = 30


def copy_selection(document: Document) -> None:
    """The clipboard gets a small network file, which is also readable as text."""
    if copied := _excerpt(document):
        text = wait_for("Copying", lambda _: NATIVE.write(copied, WriteOptions()).text)
        content = QMimeData()
        content.setData(_NODES_TYPE, text.encode(errors="backslashreplace"))
        content.setText(text)
        QGuiApplication.clipboard().setMimeData(content)


def paste(document: Document, visible: QRectF, at: QPointF | None) -> None:
    """Around `at`; or else beside the originals, if they are in sight, or in the middle."""
    content = QGuiApplication.clipboard().mimeData()
    if content is None or not content.hasFormat(_NODES_TYPE):
        document.refused.emit("The clipboard holds no nodes. To paste numbers, click a cell.")
        return
    text = bytes(content.data(_NODES_TYPE).data()).decode()
    copied = wait_for("Pasting", lambda _: NATIVE.read(text).project)
    centre = reduce(QRectF.united, _rects(copied)).center()
    if at is None:
        at = centre if visible.contains(centre) else visible.center()
    _insert(document, "Paste", copied, (at - centre).toPoint())


def duplicate_selection(document: Document) -> None:
    if copied := _excerpt(document):
        _insert(document, "Duplicate", copied, QPoint())


def _excerpt(document: Document) -> Project | None:
    nodes, _, notes = document.selection
    return edits.excerpt(document.project, nodes, notes) if nodes or notes else None


def _rects(project: Project) -> list[QRectF]:
    notes = (note_rect(text).translated(*at) for text, at in project.diagram.notes)
    return [*diagram_rects(project, project.diagram.positions), *notes]


def _insert(document: Document, label: str, copied: Project, offset: QPoint) -> None:
    """The copies go to the right of anything that they would cover."""
    taken, wanted = _rects(document.project), reduce(QRectF.united, _rects(copied))
    across, down = offset.x(), offset.y()
    while covered := [rect for rect in taken if rect.intersects(wanted.translated(across, down))]:
        across = round(max(rect.right() for rect in covered) - wanted.left()) + _PASTE_GAP
    try:
        place = partial(edits.paste, document.project, copied, (across, down))
        grown, added = wait_for("Adding the copies", place)
    except Error as error:
        document.refuse(error)
        return
    notes = range(len(document.project.diagram.notes), len(grown.diagram.notes))
    document.apply(label, grown, Selection(tuple(added), notes=frozenset(notes)))
