"""The whole network as a picture for paper: cards with bars, or plain boxes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from bnstudio.drawing.arrow import arrow_path
from bnstudio.drawing.card import Bars, CardLook, paint_card, wash
from bnstudio.drawing.card_shape import shape_of, title_font, wrapped
from bnstudio.drawing.colours import LIGHT
from bnstudio.drawing.note import note_rect, paint_note
from bnstudio.drawing.picture import Picture
from bnstudio.graph.routing import Box, clear_bends
from bnstudio.inference.answers import Beliefs
from bnstudio.model.project import Project

_MARGIN = 8
_WIDEST_NAME = 150


def diagram_picture(project: Project, beliefs: Beliefs | None) -> Picture:
    """Every node must have a position. The colours are the light theme's."""
    network, diagram = project.network, project.diagram
    metrics = QFontMetricsF(title_font())
    boxed = network.nodes if beliefs is None else ()
    titles = {node.name: wrapped(node.title, metrics, _WIDEST_NAME, 3) for node in boxed}

    def rect_of(name: str) -> QRectF:
        if beliefs is not None:
            return shape_of(network.node(name)).rect
        width = max(map(metrics.horizontalAdvance, titles[name])) + 26
        height = metrics.lineSpacing() * len(titles[name]) + 18
        return QRectF(-width / 2, -height / 2, width, height)

    rects = {name: rect_of(name) for name in network}
    boxes = {
        n: Box(*diagram.positions[n], rect.width() / 2, rect.height() / 2)
        for n, rect in rects.items()
    }
    ends = network.dag.arrows
    arrows = [
        arrow_path(boxes[parent], boxes[child], bend)
        for (parent, child), bend in zip(ends, clear_bends(boxes, boxes.__getitem__, ends))
    ]

    def paint_node(painter: QPainter, name: str) -> None:
        node, seen, colour = (
            network.node(name),
            project.evidence.get(name) if beliefs else None,
            diagram.colours.get(name),
        )
        look = CardLook(
            finding=None if seen is None else node.state_numbers[seen],
            tint=QColor(colour) if colour else None,
        )
        if beliefs is None:
            painter.setPen(QPen(LIGHT.arrow, 1.2))
            painter.setBrush(wash(look, LIGHT) or LIGHT.surface)
            painter.drawRoundedRect(rects[name], 9, 9)
            painter.setPen(LIGHT.text)
            painter.setFont(title_font())
            painter.drawText(rects[name], Qt.AlignmentFlag.AlignCenter, "\n".join(titles[name]))
            return
        look.table = "not filled in" if not node.filled_in else "filled"
        estimate = not beliefs.exact and seen is None
        bars = Bars(shape_of(node), *beliefs.lists(name), estimate) if name in beliefs else None
        paint_card(painter, shape_of(node), look, bars, LIGHT, zoom=1)

    def paint_at(painter: QPainter, x: float, y: float, paint: Callable[[], None]) -> None:
        painter.save()
        painter.translate(x, y)
        paint()
        painter.restore()

    bounds = QRectF()
    for rect in (
        *(rect.translated(*diagram.positions[name]) for name, rect in rects.items()),
        *(note_rect(text).translated(*at) for text, at in diagram.notes),
        *(arrow.boundingRect() for arrow in arrows),
    ):
        bounds |= rect
    bounds.adjust(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def paint(painter: QPainter) -> None:
        painter.translate(-bounds.topLeft())
        for text, at in diagram.notes:
            paint_at(painter, *at, partial(paint_note, painter, text, LIGHT))
        painter.setPen(QPen(LIGHT.arrow, 1.3))
        painter.setBrush(LIGHT.arrow)
        for arrow in arrows:
            painter.drawPath(arrow)
        for name in network:
            paint_at(painter, *diagram.positions[name], partial(paint_node, painter, name))

    return Picture(bounds.size(), paint, network.name)
