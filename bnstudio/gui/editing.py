"""The edits that the canvas, the palette and the menus share."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF
from PySide6.QtGui import QGuiApplication

from bnstudio.drawing.card_shape import shape_of
from bnstudio.errors import Error
from bnstudio.formats.registry import NATIVE
from bnstudio.formats.writing import Options
from bnstudio.gui.document import Document
from bnstudio.model import edits
from bnstudio.model.conditions import Conditions
from bnstudio.model.node import Node
from bnstudio.model.project import Point, Project

ADD_NODE = "Add Node"
_NODES_TYPE = "application/x-bnstudio-nodes"
_PASTE_GAP = 30


class NodeKind(NamedTuple):
    title: str
    states: tuple[str, ...]


NODE_KINDS = (
    NodeKind("Yes / no", ("yes", "no")),
    NodeKind("True / false", ("true", "false")),
    NodeKind("Three levels", ("low", "medium", "high")),
    NodeKind("Five levels", ("very low", "low", "medium", "high", "very high")),
)


def add_node(
    document: Document, at: Point, kind: NodeKind = NODE_KINDS[0], parents: Iterable[str] = ()
) -> str | None:
    name = edits.unused_name("Node 1", document.network)
    node, position = Node(name, kind.states, parents), (round(at[0]), round(at[1]))
    added = document.attempt(ADD_NODE, lambda p: edits.add_node(p, node, position), [name])
    return name if added else None


def rename_node(document: Document, old: str, new: str, *, just_added: bool) -> bool:
    """Naming a new node is part of adding it. If the card shows a label, that is what changes."""
    if (node := document.network.node(old)).label:
        document.apply("Relabel Node", edits.with_nodes(document.project, replace(node, label=new)))
        return True
    return document.attempt(
        ADD_NODE if just_added else "Rename Node",
        lambda project: edits.rename_node(project, old, new),
        [new if name == old else name for name in document.selection.nodes],
        amend=just_added,
    )


def add_arrow(document: Document, parent: str, child: str) -> None:
    document.attempt("Add Arrow", lambda project: edits.add_arrow(project, parent, child), [child])


def connect_selection(document: Document) -> None:
    """Each selected node becomes a parent of the one selected last."""
    *parents, child = document.selection.nodes

    def connect(project: Project) -> Project:
        for parent in parents:
            if parent not in project.network.parents(child):
                project = edits.add_arrow(project, parent, child)
        return project

    document.attempt("Add Arrow", connect, [child])


def observe(document: Document, variable: str, state: str | None) -> None:
    label = "Retract Finding" if state is None else "Observe"
    document.apply(label, edits.observe(document.project, variable, state))


def toggle_finding(document: Document, variable: str, state: str) -> None:
    observe(document, variable, None if document.project.evidence.get(variable) == state else state)


def delete_note(document: Document, number: int) -> None:
    document.apply("Delete Note", edits.set_note(document.project, number, None))


def clear_evidence(document: Document) -> None:
    document.apply("Clear Evidence", document.project.under(Conditions()))


def move_selection(document: Document, across: float, down: float, *, nudge: bool = False) -> None:
    positions = document.project.diagram.positions
    moved = {
        n: (positions[n][0] + across, positions[n][1] + down) for n in document.selection.nodes
    }
    document.attempt("Nudge" if nudge else "Move", lambda p: edits.move(p, moved), amend=nudge)


def delete_selection(document: Document, label: str = "Delete") -> None:
    nodes, arrows = document.selection
    document.attempt(label, lambda project: edits.remove(project, nodes, arrows))


def copy_selection(document: Document) -> None:
    """The clipboard gets a small network file, which is also readable as text."""
    if document.selection.nodes:
        text = NATIVE.write(
            edits.excerpt(document.project, document.selection.nodes), Options()
        ).text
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
    copied = NATIVE.read(bytes(content.data(_NODES_TYPE).data()).decode()).project
    spots = [QPointF(*spot) for spot in copied.diagram.positions.values()]
    centre = sum(spots, QPointF()) / len(spots)
    if at is None:
        at = centre if visible.contains(centre) else visible.center()
    _insert(document, "Paste", copied, (at - centre).toPoint())


def duplicate_selection(document: Document) -> None:
    if nodes := document.selection.nodes:
        _insert(document, "Duplicate", edits.excerpt(document.project, nodes), QPoint())


def _insert(document: Document, label: str, copied: Project, offset: QPoint) -> None:
    """The copies go to the right of any cards that they would cover."""

    def cards_of(project: Project) -> list[QRectF]:
        places, network = project.diagram.positions, project.network
        return [shape_of(network.node(name)).rect.translated(*at) for name, at in places.items()]

    taken, wanted = cards_of(document.project), reduce(QRectF.united, cards_of(copied))
    across, down = offset.x(), offset.y()
    while covered := [card for card in taken if card.intersects(wanted.translated(across, down))]:
        across = round(max(card.right() for card in covered) - wanted.left()) + _PASTE_GAP
    try:
        document.apply(label, *edits.paste(document.project, copied, (across, down)))
    except Error as error:
        document.refused.emit(str(error))
