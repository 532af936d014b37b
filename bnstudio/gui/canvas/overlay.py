"""The edges that a lesson draws over the network: moral ones, and filled-in ones."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene

from bnstudio.documents.focus import Edge
from bnstudio.gui.canvas.items import CardItem
from bnstudio.layout.routing import clear_bends, route


class EdgeOverlay(QGraphicsPathItem):
    def __init__(self, style: Qt.PenStyle) -> None:
        super().__init__()
        self._style = style
        self.setZValue(0.6)

    def show_edges(
        self,
        scene: QGraphicsScene,
        cards: Mapping[str, CardItem],
        edges: Sequence[Edge],
        colour: QColor,
    ) -> None:
        path, drawn = QPainterPath(), [(a, b) for a, b in edges if a in cards and b in cards]
        for (one, other), bend in zip(drawn, clear_bends(cards, lambda n: cards[n].box, drawn)):
            if points := route(cards[one].box, cards[other].box, bend):
                path.moveTo(*points[0])
                path.quadTo(*points[1], *points[2])
        pen = QPen(colour, 2, self._style)
        pen.setCosmetic(True)
        self.setPen(pen)
        self.setPath(path)
        if edges and not self.scene():
            scene.addItem(self)
        elif self.scene() and not edges:
            scene.removeItem(self)
