"""The whole network as a picture for paper: cards with bars, or plain boxes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from bnstudio.drawing.arrow import ARROW_WIDTH, arrow_path
from bnstudio.drawing.card import paint_card
from bnstudio.drawing.card_look import CardLook, bars_of
from bnstudio.drawing.card_shape import kind_font, shape_in, title_font, wrapped
from bnstudio.drawing.colours import LIGHT
from bnstudio.drawing.group import group_rects, paint_group
from bnstudio.drawing.marks import paint_kind
from bnstudio.drawing.note import note_rect, paint_note
from bnstudio.drawing.picture import Picture
from bnstudio.inference.answers import Beliefs
from bnstudio.layout.nesting import nested
from bnstudio.layout.routing import Box, clear_bends
from bnstudio.model.project import Project

_MARGIN = 8
_WIDEST_NAME = 150


def diagram_picture(project: Project, beliefs: Beliefs | None) -> Picture:
    """Every node must have a position. The colours are the light theme's.

    Findings and interventions are drawn only along with the bars that they lead to.
    """
    network, diagram = project.network, project.diagram
    metrics = QFontMetricsF(title_font())
    boxed = network.nodes if beliefs is None else ()
    titles = {node.name: wrapped(node.title, metrics, _WIDEST_NAME, 3) for node in boxed}

    def rect_of(name: str) -> QRectF:
        if beliefs is not None:
            return shape_in(project, name).rect
        kind = QFontMetricsF(kind_font()).horizontalAdvance(shape_in(project, name).kind)
        width = max(kind, *map(metrics.horizontalAdvance, titles[name])) + 26
        height = metrics.lineSpacing() * len(titles[name]) + 18
        return QRectF(-width / 2, -height / 2, width, height)

    rects = {name: rect_of(name) for name in network}
    placed = {name: rect.translated(*diagram.positions[name]) for name, rect in rects.items()}
    boxes = {
        n: Box(*diagram.positions[n], rect.width() / 2, rect.height() / 2)
        for n, rect in rects.items()
    }
    ends, forced = network.dag.arrows, project.interventions if beliefs else {}
    arrows = [
        (arrow_path(boxes[parent], boxes[child], bend, cut=child in forced), child in forced)
        for (parent, child), bend in zip(ends, clear_bends(boxes, boxes.__getitem__, ends))
    ]
    nesting = nested([group.nodes for group in diagram.groups])
    frames = group_rects(nesting, placed.__getitem__)

    def paint_node(painter: QPainter, name: str) -> None:
        node, look = network.node(name), CardLook()
        look.follow(project, node, conditions=beliefs is not None)
        if beliefs is not None:
            shape = shape_in(project, name, shared=False)
            paint_card(painter, shape, look, bars_of(node, shape, look, beliefs), LIGHT, zoom=1)
            return
        painter.setPen(QPen(LIGHT.arrow, 1.2))
        painter.setBrush(look.wash(LIGHT) or LIGHT.surface)
        painter.drawRoundedRect(rects[name], 9, 9)
        painter.setPen(LIGHT.text)
        painter.setFont(title_font())
        painter.drawText(rects[name], Qt.AlignmentFlag.AlignCenter, "\n".join(titles[name]))
        if kind := shape_in(project, name).kind:
            paint_kind(painter, rects[name], kind, LIGHT)

    def paint_at(painter: QPainter, x: float, y: float, paint: Callable[[], None]) -> None:
        painter.save()
        painter.translate(x, y)
        paint()
        painter.restore()

    bounds = QRectF()
    for rect in (
        *placed.values(),
        *frames,
        *(note_rect(text).translated(*at) for text, at in diagram.notes),
        *(arrow.boundingRect() for arrow, _ in arrows),
    ):
        bounds |= rect
    bounds.adjust(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def paint(painter: QPainter) -> None:
        painter.translate(-bounds.topLeft())
        for nest in reversed(nesting):
            paint_group(painter, frames[nest.number], diagram.groups[nest.number], LIGHT)
        for text, at in diagram.notes:
            paint_at(painter, *at, partial(paint_note, painter, text, LIGHT))
        for arrow, cut in arrows:
            colour = LIGHT.intervention if cut else LIGHT.arrow
            painter.setPen(QPen(colour, ARROW_WIDTH))
            painter.setBrush(colour)
            painter.drawPath(arrow)
        for name in network:
            paint_at(painter, *diagram.positions[name], partial(paint_node, painter, name))

    return Picture(bounds.size(), paint, network.name)
