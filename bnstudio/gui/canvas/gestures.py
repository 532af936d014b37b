"""One small object for each thing that the mouse can do. The document changes only on release."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from bnstudio.edits.diagram import snapped
from bnstudio.gui.canvas.items import CardItem
from bnstudio.gui.canvas.moving import move_selection
from bnstudio.gui.canvas.scene import NetworkScene
from bnstudio.gui.document import Selection


class Gesture:
    """Points are in scene coordinates. A gesture ends in a click, a drop or `cancel`."""

    def click(self) -> None:
        """The button came up where it went down."""

    def drag(self, point: QPointF) -> None:
        """The pointer has moved, by more than a tremor."""

    def drop(self, point: QPointF) -> None:
        """The button came up after a drag."""

    def cancel(self) -> None:
        """Put back whatever the drag has shown."""


class Pan(Gesture):
    def __init__(
        self, start: QPointF, shift: Callable[[QPointF], None], click: Callable[[], None] | None
    ) -> None:
        self._start, self._shift, self._click = start, shift, click

    def click(self) -> None:
        if self._click:
            self._click()

    def drag(self, point: QPointF) -> None:
        self._shift(self._start - point)


class Carry(Gesture):
    """On a card, a note or a group's title, which is `pressed`. A drag moves the selection.

    A click selects, unless there is something else to do `on_click`. With a `grip`, that point
    snaps to the grid.
    """

    def __init__(
        self,
        scene: NetworkScene,
        pressed: Selection,
        start: QPointF,
        grip: QPointF | None,
        on_click: Callable[[], None] | None,
        *,
        extend: bool,
    ) -> None:
        self._scene, self._pressed, self._start, self._grip = scene, pressed, start, grip
        self._on_click, self._extend = on_click, extend
        self._origins: list[tuple[QGraphicsItem, QPointF]] = []

    def click(self) -> None:
        document = self._scene.document
        if self._on_click:
            self._on_click()
        elif not self._extend:
            document.select(*self._pressed)
        elif self._already_selected():
            document.select(*_without(document.selection, self._pressed))
        else:
            document.select(*_joined(document.selection, self._pressed))

    def drag(self, point: QPointF) -> None:
        if not self._origins:
            self._lift()
        offset = self._offset(point)
        for item, origin in self._origins:
            item.setPos(origin + offset)
        for arrow in self._carried:
            arrow.setPos(offset)
        for arrow in self._stretched:
            arrow.follow_cards()
        for link in self._scene.arrow_layer.links:
            link.follow_cards()
        self._scene.backdrop.fit_groups()

    def drop(self, point: QPointF) -> None:
        offset, document = self._offset(point), self._scene.document
        before, origins, self._origins = document.project, self._origins, []
        move_selection(self._scene, offset.x(), offset.y())
        if document.project is before:
            self._origins = origins
            self.cancel()

    def cancel(self) -> None:
        scene = self._scene
        for item, origin in self._origins:
            item.setPos(origin)
        lifted = (item.name for item, _ in self._origins if isinstance(item, CardItem))
        scene.place([name for name in lifted if name in scene.cards])

    def _offset(self, point: QPointF) -> QPointF:
        offset = point - self._start
        if self._grip is None:
            return QPointF(offset.toPoint())
        end = self._grip + offset
        return QPointF(*snapped((end.x(), end.y()))) - self._grip

    def _already_selected(self) -> bool:
        nodes, _, notes = self._scene.document.selection
        return set(nodes).issuperset(self._pressed.nodes) and notes >= self._pressed.notes

    def _lift(self) -> None:
        scene, document = self._scene, self._scene.document
        if not self._already_selected():
            document.select(
                *_joined(document.selection if self._extend else Selection(), self._pressed)
            )
        cards = {scene.cards[node] for node in document.selection.nodes}
        notes = [scene.notes[number] for number in document.selection.notes]
        arrows = {arrow for card in cards for arrow in card.arrows}
        self._origins = [(item, item.pos()) for item in (*cards, *notes)]
        self._carried = {arrow for arrow in arrows if arrow.tail in cards and arrow.head in cards}
        self._stretched = arrows - self._carried


class Band(Gesture):
    """A drag selects the cards and notes that it touches. A click selects `arrow`, or nothing."""

    def __init__(
        self, scene: NetworkScene, start: QPointF, arrow: tuple[str, str] | None, *, extend: bool
    ) -> None:
        self._scene, self._start, self._arrow = scene, start, arrow
        self._kept = scene.document.selection if extend else Selection()
        self._band = QGraphicsRectItem()
        self._boxes: list[tuple[str, QRectF]] = []

    def click(self) -> None:
        toggled = self._kept.arrows ^ ({self._arrow} if self._arrow else set())
        self._scene.document.select(*self._kept._replace(arrows=toggled))

    def drag(self, point: QPointF) -> None:
        scene = self._scene
        if not self._band.scene():
            wash = QColor(scene.stage.colours.accent)
            self._band.setPen(QPen(wash, 0))
            wash.setAlpha(30)
            self._band.setBrush(wash)
            self._band.setZValue(2)
            scene.addItem(self._band)
            self._boxes = [(name, card.frame) for name, card in scene.shown.items()]
        self._band.setRect(QRectF(self._start, point).normalized())
        scene.show_selection(self._selection())

    def drop(self, point: QPointF) -> None:
        self._scene.document.select(*self._selection())
        self.cancel()

    def cancel(self) -> None:
        if self._band.scene():
            self._scene.removeItem(self._band)
        self._scene.show_selection(self._scene.document.selection)

    def _selection(self) -> Selection:
        touches = self._band.rect().intersects
        nodes = tuple(name for name, box in self._boxes if touches(box))
        notes = (
            n.number for n in self._scene.notes if n.isVisible() and touches(n.sceneBoundingRect())
        )
        return _joined(self._kept, Selection(nodes, notes=frozenset(notes)))


def _joined(one: Selection, other: Selection) -> Selection:
    nodes = tuple(dict.fromkeys((*one.nodes, *other.nodes)))
    return Selection(nodes, one.arrows | other.arrows, one.notes | other.notes)


def _without(one: Selection, other: Selection) -> Selection:
    nodes = tuple(name for name in one.nodes if name not in other.nodes)
    return Selection(nodes, one.arrows, one.notes - other.notes)
