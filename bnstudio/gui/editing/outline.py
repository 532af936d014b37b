"""Adds nodes and arrows from a typed list, which is quicker than drawing thirty of them."""

from PySide6.QtWidgets import QPlainTextEdit

from bnstudio.drawing.placement import positioned
from bnstudio.edits.outline import with_outline
from bnstudio.gui.canvas.view import Canvas
from bnstudio.gui.widgets.basic import label
from bnstudio.gui.widgets.dialogs import fill_in

_ADVICE = (
    "One node to a line: its name, its states after a colon, and its parents after <-. With no "
    "states it gets yes and no. A line about a node that is there already adds to its parents."
)
_EXAMPLE = "Rain: none, light, heavy\nSprinkler\nWet grass <- Rain, Sprinkler"


def add_from_list(canvas: Canvas) -> None:
    document, box = canvas.document, QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
    box.setAccessibleName("Nodes, one to a line")
    box.setMinimumSize(620, 300)

    def accept() -> None:
        grown = with_outline(document.project, box.toPlainText())
        added = [name for name in grown.network if name not in document.network]
        document.apply("Add Nodes", positioned(grown), added[-1:] or None)
        canvas.fit()

    advice = label(_ADVICE, "muted", wrap=True)
    fill_in(canvas, "Add Nodes from a List", [("", advice), ("", box)], accept)
