"""The small signs on a card's edge and in its corner."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from bnstudio.drawing.card_look import CardLook
from bnstudio.drawing.card_shape import HANDLE_RADIUS, CardShape, font, kind_font
from bnstudio.drawing.colours import Colours

_CENTRE = Qt.AlignmentFlag.AlignCenter


def pill_width(text: str) -> float:
    return max(QFontMetricsF(font(11, bold=True)).horizontalAdvance(text) + 10, 16)


def paint_pill(painter: QPainter, rect: QRectF, text: str, ground: QColor, ink: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
    painter.setPen(ink)
    painter.setFont(font(11, bold=True))
    painter.drawText(rect, _CENTRE, text)


def paint_mark(painter: QPainter, shape: CardShape, look: CardLook, colours: Colours) -> None:
    """What is most worth knowing about the node, in the corner of its title."""
    if look.table == "unfinished":
        sign, colour = "!", colours.problem
    elif ink := look.ink(colours):
        sign, colour = "do" if look.forced else "λ" if look.finding is None else "e", ink
    elif look.table == "not filled in":
        sign, colour = "?", colours.muted
    else:
        return
    width = 22 if sign == "do" else 15
    disc = QRectF(shape.rect.right() - 6 - width, shape.rect.top() + 6, width, 15)
    paint_pill(painter, disc, sign, colour, colours.surface)


def paint_kind(painter: QPainter, card: QRectF, kind: str, colours: Colours) -> None:
    """That the node is noisy or deterministic, on the left of the card's lower edge."""
    painter.setFont(kind_font())
    width = painter.fontMetrics().horizontalAdvance(kind) + 8
    tab = QRectF(card.left() + 6, card.bottom() - 6, width, 12)
    painter.setPen(colours.border)
    painter.setBrush(colours.header)
    painter.drawRoundedRect(tab, 3, 3)
    painter.setPen(colours.muted)
    painter.drawText(tab, _CENTRE, kind)


def paint_tag(
    painter: QPainter, shape: CardShape, text: str, colour: QColor, colours: Colours
) -> None:
    width = pill_width(text) + 4
    pill = QRectF(shape.rect.right() - width + 6, shape.rect.bottom() - 6, width, 16)
    paint_pill(painter, pill, text, colour, colours.surface)


def paint_handle(painter: QPainter, shape: CardShape, colours: Colours, *, lit: bool) -> None:
    """The knob that an arrow is dragged from."""
    centre = shape.handle
    painter.setPen(colours.accent if lit else colours.arrow)
    painter.setBrush(colours.accent if lit else colours.surface)
    radius = HANDLE_RADIUS if lit else 3.5
    painter.drawEllipse(centre, radius, radius)
    if lit:
        painter.setPen(QPen(colours.surface, 1.6))
        across, down = QPointF(3.5, 0), QPointF(0, 3.5)
        painter.drawLines(
            [QLineF(centre - across, centre + across), QLineF(centre - down, centre + down)]
        )
