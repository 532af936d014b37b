"""Finds what lies under the pointer."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from bnstudio.drawing.card import ZOOM_FOR_ROWS
from bnstudio.drawing.card_shape import HANDLE_RADIUS
from bnstudio.drawing.group import title_rect
from bnstudio.gui.canvas.backdrop import GroupItem, NoteItem
from bnstudio.gui.canvas.items import ArrowItem, CardItem
from bnstudio.gui.canvas.links import LinkItem

_REACH_PIXELS = 5


class Hit(NamedTuple):
    card: CardItem | None = None
    state: int | None = None
    on_handle: bool = False
    link: LinkItem | None = None
    arrow: ArrowItem | None = None
    note: NoteItem | None = None
    group: GroupItem | None = None
    """Only its title can be hit."""


def hit_at(scene: QGraphicsScene, point: QPointF, zoom: float) -> Hit:
    reach, detailed = _REACH_PIXELS / zoom, zoom >= ZOOM_FOR_ROWS
    around = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
    for part in scene.items(around):
        match item := part.topLevelItem():
            case CardItem():
                inside = point - item.pos()
                away = inside - item.card.handle
                if detailed and QPointF.dotProduct(away, away) <= (HANDLE_RADIUS + 2) ** 2:
                    return Hit(item, on_handle=True)
                if item.card.rect.contains(inside):
                    return Hit(item, item.card.state_at(inside) if detailed else None)
            case LinkItem():
                return Hit(link=item)
            case ArrowItem():
                return Hit(arrow=item)
            case NoteItem():
                return Hit(note=item)
            case GroupItem() if title_rect(item.rect()).intersects(around):
                return Hit(group=item)
    return Hit()
