"""A titled box around a group of cards."""

from collections.abc import Callable
from functools import reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from bnstudio.drawing.card_shape import font, wrapped
from bnstudio.drawing.colours import Colours, mixed
from bnstudio.graph.nesting import Nesting
from bnstudio.model.project import Group

GROUP_PADDING, GROUP_TITLE = 14, 28
_CORNER = 10
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def group_rects(nesting: Nesting, rect_of: Callable[[str], QRectF]) -> list[QRectF]:
    """Each group's box, around its cards and the boxes of the groups within it."""
    rects: dict[int, QRectF] = {}
    for number, nodes, inner in nesting:
        around = reduce(QRectF.united, (*map(rect_of, nodes), *(rects[at] for at in inner)))
        rects[number] = around.adjusted(
            -GROUP_PADDING, -GROUP_PADDING - GROUP_TITLE, GROUP_PADDING, GROUP_PADDING
        )
    return [rects[number] for number in range(len(rects))]


def title_rect(rect: QRectF) -> QRectF:
    return QRectF(rect.x(), rect.y(), rect.width(), GROUP_TITLE + GROUP_PADDING / 2)


def paint_group(
    painter: QPainter,
    rect: QRectF,
    group: Group,
    colours: Colours,
    zoom: float = 1,
    *,
    selected: bool = False,
) -> None:
    """Far out, the title grows, since it is what one finds one's way by."""
    tint = QColor(group.colour) if group.colour else colours.arrow
    edge = colours.accent if selected else mixed(tint, colours.canvas, 0.6)
    painter.setPen(QPen(edge, max(2 if selected else 1, 1 / zoom)))
    wash = QColor(tint)
    wash.setAlphaF(0.1)
    painter.setBrush(wash)
    painter.drawRoundedRect(rect, _CORNER, _CORNER)
    room = title_rect(rect).adjusted(GROUP_PADDING, 0, -GROUP_PADDING, 0)
    letters = font(min(max(round(11 / zoom), 14), 30), bold=True)
    painter.setPen(colours.muted)
    painter.setFont(letters)
    painter.drawText(room, _LEFT, wrapped(group.title, QFontMetricsF(letters), room.width(), 1)[0])
