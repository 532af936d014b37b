"""What lies behind the cards: notes, and the boxes of groups."""

from collections.abc import Collection, Mapping

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsScene

from bnstudio.drawing.backdrop import group_rects, note_rect, paint_group, paint_note
from bnstudio.gui.canvas.items import CardItem, Stage
from bnstudio.layout.nesting import Nesting, nested
from bnstudio.model import Diagram, Group, Note


class NoteItem(QGraphicsRectItem):
    def __init__(self, number: int, note: Note, stage: Stage) -> None:
        super().__init__(note_rect(note.text).adjusted(-1, -1, 1, 1))
        self.number, self.text, self._stage = number, note.text, stage
        self.selected = False
        self.setPos(*note.position)
        self.setZValue(-1)

    def paint(self, painter: QPainter, *_: object) -> None:
        paint_note(painter, self.text, self._stage.colours, selected=self.selected)


class GroupItem(QGraphicsRectItem):
    def __init__(self, number: int, group: Group, stage: Stage) -> None:
        super().__init__()
        self.number, self.content, self._stage = number, group, stage
        self.selected = False

    def paint(self, painter: QPainter, *_: object) -> None:
        colours, zoom = self._stage.colours, self._stage.zoom
        paint_group(painter, self.rect(), self.content, colours, zoom, selected=self.selected)


class Backdrop:
    def __init__(self, scene: QGraphicsScene, cards: Mapping[str, CardItem], stage: Stage) -> None:
        self._scene, self._cards, self._stage = scene, cards, stage
        self.notes: list[NoteItem] = []
        self.groups: list[GroupItem] = []
        self._nesting: Nesting = []

    @property
    def items(self) -> list[NoteItem | GroupItem]:
        return [*self.notes, *self.groups]

    def follow(self, diagram: Diagram) -> None:
        for item in self.items:
            self._scene.removeItem(item)
        self.notes = [NoteItem(at, note, self._stage) for at, note in enumerate(diagram.notes)]
        self.groups = [GroupItem(at, group, self._stage) for at, group in enumerate(diagram.groups)]
        self._nesting = nested([group.nodes for group in diagram.groups])
        for outward, nest in enumerate(self._nesting):
            self.groups[nest.number].setZValue(-2 - outward)
        for item in self.items:
            self._scene.addItem(item)

    def fit_groups(self) -> None:
        rects = group_rects(self._nesting, lambda name: self._cards[name].frame)
        for item, rect in zip(self.groups, rects):
            item.setRect(rect)

    def show_selection(self, nodes: set[str], notes: Collection[int]) -> None:
        """A group counts as selected when all its nodes are."""
        for item in self.items:
            if isinstance(item, NoteItem):
                selected = item.number in notes
            else:
                selected = nodes.issuperset(item.content.nodes)
            if selected != item.selected:
                item.selected = selected
                item.update()
