"""Dialogs that fill many rows at once: with one row, by a gate, or by interpolation."""

import itertools

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSizePolicy, QWidget

from bnstudio import edits
from bnstudio.gui.document import Document
from bnstudio.gui.jobs.waiting import wait_for
from bnstudio.gui.node_editor.forms import RowFields, WithPreview
from bnstudio.gui.node_editor.grids import Grid, Preview
from bnstudio.gui.node_editor.view import TableView
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import Line, button, label, narrow_combo
from bnstudio.gui.widgets.dialogs import fill_in, name_label, scrolling
from bnstudio.model import kinds
from bnstudio.model.node import Node
from bnstudio.model.old_gate import GATES, LOGICAL, certain_rows, gate_outcomes
from bnstudio.model.old_interpolated import Interpolation, interpolation_of, sliding_order
from bnstudio.model.old_order import Order, rising
from bnstudio.text import counted, listing, quoted

_SLIDE = "table/slide"


def fill_rows(view: TableView) -> None:
    """The selected rows if there are several, or else all that are shown."""
    grid, node = view.grid, view.grid.node
    selected, scope = view.selected_cells().any(axis=1), narrow_combo("Rows to fill")
    scopes = {
        f"All {counted(grid.length, 'row')}{' shown' * bool(grid.kept)}": np.ones_like(selected)
    }
    if 0 < (count := int(selected.sum())) < grid.length:
        scopes[f"The {counted(count, 'selected row')}"] = np.asarray(selected)
    scope.addItems(list(scopes))
    scope.setCurrentIndex(len(scopes) - 1 if count > 1 else 0)
    first = grid.values(max(view.currentIndex().row(), 0))
    lines: list[list[QWidget | str]]
    if grid.certain:
        outcome = narrow_combo("Outcome")
        outcome.addItems(list(node.states))
        lines = [["Outcome", outcome]]
    else:
        typed = RowFields("The row", node.states, first, node.noisy.absent if node.noisy else -1)
        lines = [[name_label(s), f] for s, f in zip(node.states, typed.fields)]

    def accept() -> None:
        row = np.arange(len(first)) == outcome.currentIndex() if grid.certain else typed.values
        view.set_rows("Fill Rows", np.where(scopes[scope.currentText()][:, None], row, grid.rows))

    body = scrolling([*lines, ["Fill", scope]])
    fill_in(view.window(), f"Fill Rows of {node.name}", [("", body)], accept)


def apply_gate(parent: QWidget, document: Document, theme: Theme, gate: str) -> None:
    network, node = document.network, document.network.node(document.current or "")
    parents, logical = [network.node(name) for name in node.parents], gate in LOGICAL
    own = _Choice(
        f"Direction of {node.name}",
        {order: f"{order[-1]}, otherwise {order[0]}" for order in _orders(node, rising(node))}
        if logical
        else _spelled(node, rising(node), " < "),
    )
    choices = {
        p.name: _Choice(
            f"Direction of {p.name}", _true_states(p) if logical else _spelled(p, rising(p), " < ")
        )
        for p in parents
    }

    def outcomes() -> np.ndarray:
        chosen = {name: choice.states for name, choice in choices.items()}
        orders = {node.name: own.states} | ({} if logical else chosen)
        return gate_outcomes(network, node.name, gate, orders, chosen if logical else {})

    def preview() -> Grid:
        found = outcomes()
        grid = Preview(network, node.name, lambda row: certain_rows(found[row], len(node.states)))
        grid.certain = True
        return grid

    def accept() -> None:
        chosen = outcomes()
        made = wait_for(
            "Filling the table", lambda _: kinds.with_outcomes(network, node.name, chosen)
        )
        document.apply(f"Fill with {gate}", edits.with_nodes(document.project, made))

    heading = "True is" if logical else "From low to high"
    lines: list[list[QWidget | str]] = [["Parent", heading]]
    lines += [[name_label(name), choice] for name, choice in choices.items()]
    lines += [["Result", heading], [name_label(node.name, "heading"), own]]
    body = WithPreview(scrolling(lines), theme, preview)
    for choice in (own, *choices.values()):
        choice.currentIndexChanged.connect(body.refresh)
    fill_in(parent, f"{gate} for {node.name}", [("", label(f"{GATES[gate]}.")), ("", body)], accept)


def interpolate(parent: QWidget, document: Document, theme: Theme) -> None:
    network, node = document.network, document.network.node(document.current or "")
    start = interpolation_of(network, node.name)
    best = RowFields("The best row", node.states, start.best)
    worst = RowFields("The worst row", node.states, start.worst)
    weights = {name: _weight_box(name, weight) for name, weight in start.weights.items()}
    orders = {
        name: _Choice(f"Direction of {name}", _spelled(network.node(name), tuple(order), " → "))
        for name, order in start.orders.items()
    }

    blend, remembered = narrow_combo("Blend"), QSettings()
    blend.addItems(["Mix the two rows", "Slide through the states between"])
    unused = node.table is None and remembered.value(_SLIDE, False, bool)
    blend.setCurrentIndex(bool(start.slide_along or unused))

    def settings() -> Interpolation:
        return Interpolation(
            best.values,
            worst.values,
            {name: box.value() for name, box in weights.items()},
            {name: choice.states for name, choice in orders.items()},
            sliding_order(node) * blend.currentIndex(),
        )

    def preview() -> Grid:
        chosen = settings()
        scores = chosen.scores(network, node.name)
        return Preview(network, node.name, lambda row: chosen.rows_at(scores[row]))

    def accept() -> None:
        chosen = settings()

        def filled() -> Node:
            rows = chosen.rows_at(chosen.scores(network, node.name))
            return kinds.with_rows(network, node.name, rows)

        made = wait_for("Filling the table", lambda _: filled())
        remembered.setValue(_SLIDE, bool(chosen.slide_along))
        document.apply("Interpolate", edits.with_nodes(document.project, made))

    def name_the_ends() -> None:
        for line, end in zip(ends, (-1, 0)):
            line.setText(", ".join(choice.states[end] for choice in orders.values()))

    def swap_ends() -> None:
        best.swap_with(worst)
        for choice in orders.values():
            choice.reverse()

    ends = [Line("muted"), Line("muted")]
    for line in ends:
        line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    name_the_ends()
    for box in weights.values():
        box.setMinimumWidth(orders[node.parents[0]].sizeHint().width())
    lines: list[list[QWidget | str]] = [["Parent", "From worst to best", "Weight"]]
    lines += [[name_label(name), orders[name], weights[name]] for name in node.parents]
    lines += [
        [
            "",
            button(
                "&Swap Best and Worst", swap_ends, "For a risk, whose best states are the low ones"
            ),
        ]
    ]
    lines += [["", label("Best row", "heading"), label("Worst row", "heading")], ["Given", *ends]]
    lines += [[name_label(s), *pair] for s, *pair in zip(node.states, best.fields, worst.fields)]
    lines += [["Blend", blend]] * (len(node.states) > 2)
    body = WithPreview(scrolling(lines), theme, preview)
    for one, other in itertools.pairwise([*best.fields, *worst.fields]):
        QWidget.setTabOrder(one, other)
    blend.currentIndexChanged.connect(body.refresh)
    for fields in (best, worst):
        fields.edited.connect(body.refresh)
    for name in node.parents:
        weights[name].valueChanged.connect(body.refresh)
        orders[name].currentIndexChanged.connect(body.refresh)
        orders[name].currentIndexChanged.connect(name_the_ends)
    advice = (
        f"Say which end of each parent is best. Then give the chances of {quoted(node.name)} "
        "when all are at their best, and all at their worst. The other rows are mixed "
        "from these two."
    )
    fill_in(
        parent, f"Interpolate {node.name}", [("", label(advice, wrap=True)), ("", body)], accept
    )


class _Choice(QComboBox):
    """One of some lists of states."""

    def __init__(self, name: str, titles: dict[Order, str]) -> None:
        super().__init__(minimumContentsLength=15)
        self._options = list(titles)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems(list(titles.values()))

    @property
    def states(self) -> Order:
        return self._options[self.currentIndex()]

    def reverse(self) -> None:
        self.setCurrentIndex(self._options.index(self.states[::-1]))


def _orders(node: Node, first: Order) -> list[Order]:
    return [first, first[::-1], node.states, node.states[::-1]]


def _spelled(node: Node, first: Order, sign: str) -> dict[Order, str]:
    return {
        order: sign.join(
            order if len(sign.join(order)) < 22 or len(order) < 3 else (order[0], "…", order[-1])
        )
        for order in _orders(node, first)
    }


def _true_states(node: Node) -> dict[Order, str]:
    """Everything from some state up, everything up to some state, or any one state."""
    order = rising(node)
    cuts = range(1, len(order))
    options = [*(order[at:] for at in cuts), *(order[:at] for at in cuts), *zip(order)]
    return {states: listing(states, 3, "or") for states in options}


def _weight_box(parent: str, weight: float) -> QDoubleSpinBox:
    box = _ShortNumber(decimals=4, maximum=10**6, value=weight)
    box.setAccessibleName(f"Weight of {parent}")
    return box


class _ShortNumber(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())
