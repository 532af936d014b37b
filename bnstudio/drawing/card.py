"""Paints a node's card, in as much detail as the zoom can show."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from bnstudio.drawing.card_look import CardLook
from bnstudio.drawing.card_shape import PADDING, CardShape, row_font, title_font
from bnstudio.drawing.colours import Colours
from bnstudio.drawing.marks import paint_badge, paint_mark, paint_outline, paint_tag

ZOOM_FOR_ROWS = 0.45
ZOOM_FOR_NAMES = 0.2
ZOOM_FOR_BARS = 0.09

_DASHED = ("not filled in", "partly filled in")
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LOWER_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
_CENTRE = Qt.AlignmentFlag.AlignCenter


def paint_card(
    painter: QPainter, shape: CardShape, look: CardLook, colours: Colours, zoom: float
) -> None:
    tone = look.tag.tone if look.tag else "plain"
    toned = tones[0] if look.tag and (tones := colours.of_tone(tone)) else None
    edge = look.outline or toned or (colours.accent if look.selected else None)
    opacity = painter.opacity()
    if tone == "faded":
        painter.setOpacity(opacity * 0.35)
    edge = edge or look.ink(colours) or (colours.problem if look.table == "unfinished" else None)
    if zoom < ZOOM_FOR_BARS:
        painter.fillRect(shape.rect, edge or look.tint or colours.arrow)
    elif zoom < ZOOM_FOR_ROWS:
        _paint_distant(painter, shape, look, colours, zoom, edge)
    else:
        _paint_frame(painter, shape, look, colours, edge)
        _paint_rows(painter, shape, look, colours)
        paint_mark(painter, shape, look, colours)
        if badge := shape.view.badge:
            paint_badge(painter, shape.inner, badge, colours)
    if look.tag:
        painter.setOpacity(opacity)
        if look.tag.text and zoom >= ZOOM_FOR_ROWS:
            paint_tag(painter, shape, look.tag.text, toned or colours.muted, colours)


def _paint_distant(
    painter: QPainter,
    shape: CardShape,
    look: CardLook,
    colours: Colours,
    zoom: float,
    edge: QColor | None,
) -> None:
    bare = look.table in _DASHED
    pen = QPen(edge, 2 / zoom) if edge else QPen(colours.arrow, 0)
    if bare:
        pen.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(pen)
    painter.setBrush(look.wash(colours) or colours.surface)
    if shape.box.bevel:
        paint_outline(painter, shape.rect, shape.view.shape)
    else:
        painter.drawRect(shape.rect)
    if bars := look.bars:
        painter.setPen(_NO_PEN)
        painter.setBrush(colours.track if look.stale else look.bar_colour(colours))
        painter.drawRects(bars.distant_rects)
    if zoom >= ZOOM_FOR_NAMES:
        at, name, large = shape.distant_title
        painter.setPen(colours.text)
        painter.setFont(large)
        painter.drawStaticText(at, name)
        if bare:
            painter.drawText(shape.inner.adjusted(0, 0, -PADDING, 0), _LOWER_RIGHT, "?")


def _paint_frame(
    painter: QPainter, shape: CardShape, look: CardLook, colours: Colours, edge: QColor | None
) -> None:
    corner = shape.view.shape.rounding
    painter.setPen(_NO_PEN)
    painter.setBrush(look.wash(colours) or colours.header)
    if shape.box.bevel:
        paint_outline(painter, shape.rect, shape.view.shape)
    else:
        painter.drawRoundedRect(shape.header.adjusted(0, 0, 0, corner), corner, corner)
        body = shape.rect.adjusted(0, shape.header.height(), 0, 0)
        painter.fillRect(body.adjusted(0, 0, 0, -corner), colours.surface)
        painter.setBrush(colours.surface)
        painter.drawRoundedRect(body.adjusted(0, body.height() - 3 * corner, 0, 0), corner, corner)

    bare = look.table in _DASHED
    pen = QPen(edge or (colours.arrow if bare else colours.border))
    pen.setWidthF(2.2 if look.selected or look.outline else 1)
    if bare:
        pen.setDashPattern([5 / pen.widthF() + 1, 3 / pen.widthF() + 1])
    painter.setPen(pen)
    painter.setBrush(_NO_BRUSH)
    paint_outline(painter, shape.rect, shape.view.shape)
    painter.setPen(colours.text)
    painter.setFont(title_font())
    for at, line in shape.title:
        painter.drawStaticText(at, line)


def _paint_rows(painter: QPainter, shape: CardShape, look: CardLook, colours: Colours) -> None:
    washes = (look.hovered_state, colours.accent_wash), (look.finding, look.finding_wash(colours))
    for state, wash in washes:
        if state is not None and state < shape.shown:
            painter.fillRect(shape.row(state).adjusted(3, 0, -3, 0), wash)
    painter.setFont(row_font())
    for at, label in shape.labels:
        painter.drawStaticText(at, label)
    painter.setPen(_NO_PEN)
    painter.setBrush(colours.track)
    painter.drawRects(shape.tracks)
    if look.weights:
        _paint_weights(painter, shape, look, colours)
    if (bars := look.bars) is None:
        return
    opacity = painter.opacity()
    painter.setOpacity(opacity * 0.3 if look.stale else opacity)
    painter.setBrush(look.bar_colour(colours))
    painter.drawRects(bars.rects)
    if bars.estimate:
        painter.setBrush(QBrush(colours.surface, Qt.BrushStyle.BDiagPattern))
        painter.drawRects(bars.rects)
    painter.setPen(colours.text)
    if bars.errors:
        painter.drawLines(bars.whiskers)
    for rect, text in bars.texts:
        painter.drawText(rect, _RIGHT, text)
    if shape.summary.height():
        painter.setFont(bars.summary_font)
        painter.drawText(shape.summary, _CENTRE, bars.summary)
    painter.setOpacity(opacity)


def _paint_weights(painter: QPainter, shape: CardShape, look: CardLook, colours: Colours) -> None:
    """A state that is ruled out is struck through. Other weights, if they differ, are thin bars."""
    largest, graded = max(look.weights), look.graded
    for state, (track, weight) in enumerate(zip(shape.tracks, look.weights)):
        if not weight:
            start = QPointF(shape.row(state).left() + PADDING - 2, track.center().y())
            line = QRectF(start.x(), start.y() - 0.75, track.right() - start.x(), 1.5)
            painter.fillRect(line, colours.finding)
        elif graded:
            length = max(track.width() * weight / largest, 1)
            painter.fillRect(QRectF(track.x(), track.bottom() + 1, length, 3), colours.finding)
