"""The gesture that draws an arrow, and shows beforehand why one would be refused."""

from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QGraphicsPathItem

from bnstudio.drawing.arrow import arrow_path
from bnstudio.graph.dag import trace
from bnstudio.gui.canvas.arrows import BOLD
from bnstudio.gui.canvas.gestures import Gesture
from bnstudio.gui.canvas.items import CardItem, colour_arrow
from bnstudio.gui.canvas.scene import NetworkScene
from bnstudio.gui.editing import editing
from bnstudio.layout.routing import Box
from bnstudio.text import quoted


class DrawArrow(Gesture):
    """From a handle to another card, or to empty canvas for a new child."""

    def __init__(
        self,
        scene: NetworkScene,
        source: CardItem,
        explain: Callable[[str], None],
        add_child: Callable[[QPointF], None],
    ) -> None:
        self._scene, self._source = scene, source
        self._explain, self._add_child = explain, add_child
        self._line = QGraphicsPathItem()
        self._target: CardItem | None = None
        self._objection = ""

    def click(self) -> None:
        self._scene.document.select([self._source.name])

    def drag(self, point: QPointF) -> None:
        scene, target = self._scene, self._scene.hit(point).card
        if target is not self._target or not self._line.scene():
            self._aim_at(target)
        if not self._line.scene():
            scene.addItem(self._line)
        end = target.box if target else Box(point.x(), point.y())
        # Bowed, so as not to hide the arrows that it would close a cycle with.
        refused = bool(self._objection)
        bend = 90 if refused else 0
        self._line.setPath(arrow_path(self._source.box, end, bend, BOLD, dashed=refused))

    def drop(self, point: QPointF) -> None:
        self.cancel()
        document, source, target = self._scene.document, self._source, self._target
        if self._objection:
            document.refused.emit(self._objection)
        elif target is None:
            self._add_child(point)
        elif target is not source:
            editing.add_arrow(document, source.name, target.name)

    def cancel(self) -> None:
        if self._line.scene():
            self._scene.removeItem(self._line)
        self._scene.outline([], self._scene.stage.colours.accent)
        self._explain("")

    def _aim_at(self, target: CardItem | None) -> None:
        network, parent = self._scene.document.network, self._source.name
        self._target, self._objection = target, ""
        lit = [target.name] if target and target is not self._source else []
        if lit and parent in network.parents(lit[0]):
            ends = f"from {quoted(parent)} to {quoted(lit[0])}"
            self._objection = f"There is already an arrow {ends}."
        elif lit and (cycle := network.dag.path(lit[0], parent)):
            self._objection = f"That arrow would close a cycle: {trace([*cycle, cycle[0]])}."
            lit = cycle
        colours = self._scene.stage.colours
        colour = colours.problem if self._objection else colours.accent
        self._scene.outline(lit, colour, as_path=True)
        colour_arrow(self._line, colour, BOLD)
        self._line.setZValue(2)
        self._explain(self._objection)
