"""Moves and lines up cards. While the canvas is focused on a few, the document stays as it is."""

from collections.abc import Callable, Mapping

from bnstudio import edits
from bnstudio.gui.canvas.scene import NetworkScene
from bnstudio.gui.editing import editing
from bnstudio.layout.routing import Box
from bnstudio.model.project import Point

Arrangement = Callable[[Mapping[str, Box]], Mapping[str, Point]]


def move_selection(scene: NetworkScene, across: float, down: float, *, nudge: bool = False) -> None:
    if (gathered := scene.gathered) is None:
        editing.move_selection(scene.document, across, down, nudge=nudge)
    else:
        places = {n: gathered[n] for n in scene.document.selection.nodes if n in gathered}
        scene.gather(gathered | {n: (x + across, y + down) for n, (x, y) in places.items()})


def arrange_selection(scene: NetworkScene, label: str, arrange: Arrangement) -> None:
    shown = scene.shown
    if boxes := {name: shown[name].box for name in scene.document.selection.nodes if name in shown}:
        if scene.gathered is None:
            scene.document.attempt(label, lambda project: edits.move(project, arrange(boxes)))
        else:
            scene.gather({**scene.gathered, **arrange(boxes)})
