"""A note on the canvas. Its origin is its centre."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from bnstudio.drawing.card_shape import row_font
from bnstudio.drawing.colours import Colours

_NARROW, _WIDE = 215, 420
_PADDING = 9
_LONGEST_SHOWN = 3000
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


@lru_cache(maxsize=512)
def _text_rect(text: str) -> QRectF:
    room = QRectF(0, 0, _NARROW if len(text) < 250 else _WIDE, 1e5)
    needed = QFontMetricsF(row_font()).boundingRect(room, _WRAPPED, text[:_LONGEST_SHOWN])
    width, height = min(needed.width(), _WIDE) + 2, needed.height()
    return QRectF(-width / 2, -height / 2, width, height)


def note_rect(text: str) -> QRectF:
    return _text_rect(text).adjusted(-_PADDING, -_PADDING, _PADDING, _PADDING)


def paint_note(painter: QPainter, text: str, colours: Colours, *, selected: bool = False) -> None:
    plain = QPen(colours.border, 1, Qt.PenStyle.DashLine)
    painter.setPen(QPen(colours.accent, 2) if selected else plain)
    painter.setBrush(colours.window)
    painter.drawRoundedRect(note_rect(text), 4, 4)
    painter.setPen(colours.muted)
    painter.setFont(row_font())
    painter.drawText(_text_rect(text), _WRAPPED, text[:_LONGEST_SHOWN])
