"""Cards and arrows as scene items. Their bounds come from C++, which is faster and safer."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from bnstudio.drawing.arrow import arrow_path
from bnstudio.drawing.card import (
    ZOOM_FOR_BARS,
    ZOOM_FOR_ROWS,
    Bars,
    CardLook,
    paint_card,
    paint_handle,
)
from bnstudio.drawing.card_shape import HANDLE_RADIUS, shape_of
from bnstudio.drawing.colours import Colours
from bnstudio.drawing.note import note_rect, paint_note
from bnstudio.explain.focus import Tag
from bnstudio.graph.routing import Box
from bnstudio.inference.answers import Beliefs
from bnstudio.model.node import Node
from bnstudio.model.project import Note

_MARGIN = HANDLE_RADIUS + 4


class Stage:
    """What all cards paint from, so that new posteriors need no visit to each card."""

    def __init__(self, colours: Colours) -> None:
        self.colours = colours
        self.beliefs: Beliefs | None = None
        self.stale = False
        self.zoom = 1.0
        self.tags: Mapping[str, Tag] = {}
        self.bars_hidden = False


class CardItem(QGraphicsRectItem):
    def __init__(self, node: Node, stage: Stage) -> None:
        super().__init__()
        self.name = node.name
        self.node = node
        self.look = CardLook()
        self.arrows: set[ArrowItem] = set()
        self._stage = stage
        self._bars_from: Beliefs | None = None
        self._bars: Bars | None = None
        self._reshape(node)
        self.setPen(Qt.PenStyle.NoPen)
        self.setZValue(1)

    @property
    def box(self) -> Box:
        return Box(self.x(), self.y(), self.card.width / 2, self.card.height / 2)

    @property
    def bars(self) -> Bars | None:
        beliefs = None if self._stage.bars_hidden else self._stage.beliefs
        if beliefs is not self._bars_from:
            self._bars_from, self._bars = beliefs, None
            if (
                beliefs
                and self.name in beliefs
                and beliefs.network.states(self.name) == self.node.states
            ):
                values, errors = beliefs.lists(self.name)
                self._bars = Bars(
                    self.card, values, errors, not beliefs.exact and self.look.finding is None
                )
        return self._bars

    def show_node(self, node: Node, finding: str | None, colour: str | None) -> None:
        self.node, self.look.tint = node, QColor(colour) if colour else None
        if (node.title, node.state_titles) != (self.card.name, self.card.states):
            self._reshape(node)
        unfilled = not node.filled_in
        self.look.table = (
            "not filled in" if unfilled else "unfinished" if node.unfinished_rows else "filled"
        )
        self.look.finding = None if finding is None else node.state_numbers[finding]
        self.update()

    def paint(
        self, painter: QPainter, _: QStyleOptionGraphicsItem, __: QWidget | None = None
    ) -> None:
        stage, look = self._stage, self.look
        bars = self.bars if stage.zoom >= ZOOM_FOR_BARS else None
        look.tag = stage.tags.get(self.name)
        if stage.bars_hidden:
            look = replace(look, finding=None)
        paint_card(painter, self.card, look, bars, stage.colours, stage.zoom, stale=stage.stale)
        if stage.zoom >= ZOOM_FOR_ROWS and (look.hovered or not look.tag):
            paint_handle(painter, self.card, stage.colours, lit=look.hovered)

    def _reshape(self, node: Node) -> None:
        self.card = shape_of(node)
        self._bars_from = self._bars = None
        self.setRect(self.card.rect.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))


class NoteItem(QGraphicsRectItem):
    def __init__(self, number: int, note: Note, stage: Stage) -> None:
        super().__init__(note_rect(note.text).adjusted(-1, -1, 1, 1))
        self.number, self.text, self._stage = number, note.text, stage
        self.setPos(*note.position)
        self.setZValue(-1)

    def paint(
        self, painter: QPainter, _: QStyleOptionGraphicsItem, __: QWidget | None = None
    ) -> None:
        paint_note(painter, self.text, self._stage.colours)


class ArrowItem(QGraphicsPathItem):
    def __init__(self, tail: CardItem, head: CardItem) -> None:
        super().__init__()
        self.tail = tail
        self.head = head
        self.bend = 0.0

    @property
    def arrow(self) -> tuple[str, str]:
        return self.tail.name, self.head.name

    def follow_cards(self) -> None:
        self.setPos(0, 0)
        self.setPath(arrow_path(self.tail.box, self.head.box, self.bend))


def colour_arrow(
    item: QGraphicsPathItem, colour: QColor, *, bold: bool, hairline: bool = False
) -> None:
    """A hairline keeps its width on the screen, however far the view is zoomed out."""
    pen = QPen(colour, 2.4 if bold else 0 if hairline else 1.3)
    pen.setCosmetic(hairline)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    item.setPen(pen)
    item.setBrush(colour)
    item.setZValue(0.5 if bold else 0)
