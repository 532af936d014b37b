"""Asks for a hidden Markov model's parts, and builds it."""

import re

import numpy as np
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from bnstudio.drawing.card_shape import shape_of
from bnstudio.errors import Error
from bnstudio.gui.editing.properties import TextBox
from bnstudio.gui.files.files import MOST_NODES
from bnstudio.gui.widgets.dialogs import fill_in
from bnstudio.model import Array, Diagram, Project
from bnstudio.model.markov import hidden_markov_model
from bnstudio.model.numbers import parse_probability
from bnstudio.model.rows import unfinished
from bnstudio.text import counted

_STEPS_IN_A_ROW = 6


def ask_for_model(parent: QWidget) -> Project | None:
    length = QSpinBox(minimum=1, maximum=MOST_NODES // 2 - 1, value=5)
    hidden, states = QLineEdit("Rain"), QLineEdit("true, false")
    reading, readings = QLineEdit("Umbrella"), QLineEdit("true, false")
    start = TextBox("0.5 0.5")
    transition, emission = TextBox("0.7 0.3\n0.3 0.7"), TextBox("0.9 0.1\n0.2 0.8")
    for box, lines in ((start, 1), (transition, 4), (emission, 4)):
        box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 12)
    seen = QLineEdit(placeholderText="Optional: a state for each step, or ? for none")

    def build() -> Project:
        own, shown = _names(states.text()), _names(readings.text())
        network = hidden_markov_model(
            length.value(),
            own,
            shown,
            _rows("Start", start, 1, len(own)),
            _rows("Transition", transition, len(own), len(own)),
            _rows("Reading", emission, len(own), len(shown)),
            hidden=hidden.text().strip(),
            reading=reading.text().strip(),
        )
        chain, signs = network.variables[:1] + network.variables[1::2], network.variables[2::2]
        findings = _names(seen.text())
        if len(findings) > len(signs):
            raise Error(
                f"There are {counted(len(findings), 'reading')} for {counted(len(signs), 'step')}."
            )
        shapes = [shape_of(network.node(name)) for name in (chain[-1], signs[-1])]
        across, down = max(s.width for s in shapes) + 44, max(s.height for s in shapes) + 44
        # A long chain winds to and fro, so that it can be seen whole.
        width = max(_STEPS_IN_A_ROW, round(len(chain) ** 0.5 * 1.5))
        places = {}
        for time, name in enumerate(chain):
            line, at = divmod(time, width)
            places[name] = (width - 1 - at if line % 2 else at) * across, 2.3 * line * down
        for name, above in zip(signs, chain[1:]):
            places[name] = places[above][0], places[above][1] + down
        evidence = {name: state for name, state in zip(signs, findings) if state != "?"}
        return Project(network, Diagram(places), evidence)

    fields: dict[str, QWidget] = {
        "Steps": length,
        "Hidden variable": hidden,
        "Its states": states,
        "Start": start,
        "Transition, a row per state": transition,
        "Reading variable": reading,
        "Its readings": readings,
        "Reading, a row per state": emission,
        "Readings seen": seen,
    }
    return fill_in(parent, "Hidden Markov Model", fields, build)


def _names(text: str) -> list[str]:
    return [
        name for part in re.split("," if "," in text else r"\s", text) if (name := part.strip())
    ]


def _rows(title: str, box: TextBox, count: int, width: int) -> Array:
    cells = [
        re.split(r",?[\s;]+", line.strip())
        for line in box.toPlainText().splitlines()
        if line.strip()
    ]
    if [len(row) for row in cells] != [width] * count:
        raise Error(
            f"{title} needs {counted(count, 'row')} of {counted(width, 'number')}, parted "
            "by spaces."
        )
    rows = np.array([[parse_probability(cell) for cell in row] for row in cells])
    if (wrong := unfinished(rows)).any():
        raise Error(
            f"Row {wrong.argmax() + 1} of {title} sums to {rows[wrong][0].sum():.6g}, not 1."
        )
    return rows
