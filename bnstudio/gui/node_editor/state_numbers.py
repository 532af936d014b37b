"""The dialog for the numbers or intervals that a node's states stand for."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from bnstudio import edits
from bnstudio.errors import Error
from bnstudio.formats.common.intervals import (
    interval_name,
    named_intervals,
    read_interval,
    read_scale,
)
from bnstudio.gui.document import Document
from bnstudio.gui.widgets.basic import label
from bnstudio.gui.widgets.dialogs import fill_in, name_label, scrolling
from bnstudio.text import counted


def edit_state_numbers(parent: QWidget, document: Document) -> None:
    node = document.network.node(document.current or "")
    count, start = len(node.states), node.intervals or named_intervals(node.states)
    fields = {
        state: QLineEdit(interval_name(start[state]) if state in start else "")
        for state in node.states
    }
    for state, field in fields.items():
        field.setAccessibleName(f"Number or interval of {state}")
    together = QLineEdit(
        placeholderText=f"{counted(count, 'number')} or {count + 1} boundaries, with spaces between"
    )

    def spread(text: str) -> None:
        try:
            intervals = read_scale(text, count)
        except Error:
            return
        for field, interval in zip(fields.values(), intervals):
            field.setText(interval_name(interval))

    def accept() -> None:
        if together.text().strip():
            read_scale(together.text(), count)
        intervals = {s: read_interval(f.text()) for s, f in fields.items() if f.text().strip()}
        edited = edits.with_nodes(document.project, replace(node, intervals=intervals))
        document.apply("Number States", edited)

    together.textEdited.connect(spread)
    advice = (
        "Type 5, 0 to 10, below 0 or 10 and up. When every state has a number or an interval, "
        "the card shows the mean and the standard deviation."
    )
    if start and not node.intervals:
        advice = f"These are read from the states' names: OK accepts them. {advice}"
    together.setAccessibleName("All at once")
    each = [[name_label(state), field] for state, field in fields.items()]
    body = scrolling([["All at once", together], *each])
    title = f"Numbers of {node.name}"
    fill_in(parent, title, [("", body), ("", label(advice, "muted", wrap=True))], accept)
