"""The table editor: the grid, with the node's states and parents beside it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QTabWidget, QWidget

from bnstudio import edits
from bnstudio.gui.document import Document
from bnstudio.gui.jobs.waiting import wait_for
from bnstudio.gui.node_editor.grid_view import PreviewView
from bnstudio.gui.node_editor.grids import NoisyPreview
from bnstudio.gui.node_editor.name_lists import ParentList, StateList
from bnstudio.gui.node_editor.tools import Tools
from bnstudio.gui.node_editor.view import TableView
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.widgets.basic import Line, button, column, row, set_role
from bnstudio.gui.widgets.typed_text import finish_typing
from bnstudio.model import kinds
from bnstudio.model.network import Network
from bnstudio.model.node import Array, Node
from bnstudio.model.old_gate import GATES
from bnstudio.model.project import Project
from bnstudio.text import big_number, counted, listing

_NARROWEST_PREVIEW = 340


class TablePanel(QWidget):
    gate_wanted = Signal(str)
    approximated = Signal(str)
    """A change of kind could not keep the numbers."""

    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__()
        self._document, self._theme = document, theme
        self.view = view = TableView(document, theme)
        self.preview: PreviewView | None = None
        self.tools = tools = Tools(view.table, self)
        """Stands beside the panel's tab, where there is room to spare."""
        self.states, self.parents = StateList(document, theme), ParentList(document, theme)
        self.heading, self.note = Line("heading"), Line("muted")
        self.preview_note = Line("muted")
        self.scale_button = button(
            "Scale to 1", view.scale_rows, "Divide each marked row by its sum"
        )
        self.remainder_button = button(
            "Fill Remainder", view.fill_remainder, "Give the selected cell what is left of 1  (=)"
        )
        self.uniform_button = button(
            "Keep Uniform", view.keep_uniform, "Mark this table as filled in"
        )
        self.gate_buttons = {
            gate: button(gate, partial(self.gate_wanted.emit, gate), meaning)
            for gate, meaning in GATES.items()
        }
        for each in self.gate_buttons.values():
            each.setFixedWidth(self.fontMetrics().horizontalAdvance("MAX") + 20)
        self.preview_button = button("Show Full Table", lambda: self._share_width(previewing=True))
        self.causes_button = button("Show Causes", self._share_width)
        self.preview_button.hide()
        self._buttons = (self.scale_button, self.remainder_button, self.uniform_button)
        for line in (self.note, self.preview_note):
            line.setMinimumHeight(self.scale_button.sizeHint().height())

        self.lists = QTabWidget()
        self.lists.addTab(self.states, "States")
        self.lists.addTab(self.parents, "Parents")
        self.lists.setFixedWidth(self.lists.tabBar().sizeHint().width() + 34)
        self._halves, self._left, self._right = QSplitter(), QWidget(), QWidget(self)
        gates = row(*self.gate_buttons.values(), spacing=3)
        top = row(
            self.heading, (self.note, 1), *self._buttons, gates, self.preview_button, spacing=10
        )
        self._left.setLayout(column(top, (view, 1), spacing=3))
        self._preview_column = column(row((self.preview_note, 1), self.causes_button), spacing=3)
        self._right.setLayout(self._preview_column)
        self._right.hide()
        self._halves.addWidget(self._left)
        self._halves.setCollapsible(0, False)
        self.setLayout(row(self.lists, (self._halves, 1), margin=6, spacing=10))

        tools.hide()
        tools.kind_chosen.connect(self.set_kind)
        tools.ranking_chosen.connect(self._set_ranking)
        tools.shade.toggled.connect(self._shade)
        view.horizontalHeader().sectionDoubleClicked.connect(self._rename_column)
        view.corner.parent_clicked.connect(self._offer_states)
        document.revealed.connect(lambda: self._share_width())
        view.complained.connect(self._complain)
        view.selectionModel().currentChanged.connect(self._describe)
        view.table.followed.connect(self._follow)
        for follower in (view.table, self.states, self.parents):
            follower.follow()

    def show_row_counts(self, network: Network, counts: Mapping[str, Array]) -> None:
        """A column of the cases behind each row, while a node has the same rows as in `network`."""
        self.view.table.count(network, counts)

    def set_kind(self, kind: kinds.Kind) -> None:
        finish_typing(self.window())
        name, moved = self.view.grid.node.name, 0.0

        def convert(network: Network) -> Node:
            nonlocal moved
            node, moved = kinds.converted(network, name, kind)
            return node

        changed = self._change("Change Kind", convert)
        self._follow()
        self.view.setFocus()
        if changed and moved:
            self.approximated.emit(
                f"The table of {name} did not fit this kind, so its numbers changed, by up to "
                f"{moved:.3g}."
            )

    def showEvent(self, _: QShowEvent) -> None:
        self.tools.setVisible(self.view.table.node is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width(previewing=self._left.isHidden())

    def hideEvent(self, _: QHideEvent) -> None:
        self.tools.hide()

    def _change(self, label: str, change: Callable[[Network], Node]) -> bool:
        def edit(project: Project) -> Project:
            node = wait_for("Working out the table", lambda _: change(project.network))
            return edits.with_nodes(self._document.project, node)

        return self._document.attempt(label, edit)

    def _set_ranking(self, ranking: Sequence[int]) -> None:
        finish_typing(self.window())
        name = self.view.grid.node.name
        self._change(
            "Change Absent State", lambda network: kinds.with_ranking(network, name, ranking)
        )

    def _shade(self, shaded: bool) -> None:
        self.view.table.shade(shaded)
        if self.preview:
            self.preview.table.shade(shaded)

    def _follow(self) -> None:
        node = self.view.table.node
        self.tools.setVisible(node is not None and self.isVisible())
        if node:
            self.tools.show_node(node)
            self._show_preview(node)
            self._describe()

    def _show_preview(self, node: Node) -> None:
        if node.noisy and self.preview is None:
            self.preview = PreviewView(self._theme)
            self.preview.corner.parent_clicked.connect(self._offer_states)
            self._preview_column.addWidget(self.preview, 1)
            self._halves.addWidget(self._right)
            self._halves.setStretchFactor(1, 1)
        if self.preview is None:
            return
        kept = self.view.table.kept
        grid = NoisyPreview(self._document.network, node.name, kept) if node.noisy else None
        before = self.preview.table.grid
        self.preview.table.show(grid)
        if not (before and grid and before.outline == grid.outline):
            self._share_width()
        if grid:
            first = f"the first {grid.length:,} of " * (grid.length < grid.whole_length)
            rows = counted(grid.whole_length, "row")
            self.preview_note.setText(f"Full table: {first}{rows}{self._filter_words()}")

    def _share_width(self, *, previewing: bool = False) -> None:
        """The parameters get what they need, and the preview the rest; or else they take turns."""
        if self.preview is None:
            return
        room, noisy = self.width() - self.lists.width(), self.preview.table.grid is not None
        least = self.view.width_needed + min(self.preview.width_needed, _NARROWEST_PREVIEW) + 40
        in_turns = noisy and room < least
        self._left.setVisible(not (in_turns and previewing))
        self._right.setVisible(previewing if in_turns else noisy)
        self.preview_button.setVisible(in_turns)
        self.causes_button.setVisible(in_turns)
        spare = max(room - self.view.width_needed - self.preview.width_needed - 30, 0)
        needed = min(self.view.width_needed + max(spare * 2 // 3, 16), room * 3 // 4)
        self._halves.setSizes([needed, room - needed - 26])

    def _describe(self) -> None:
        if (node := self.view.table.node) is None:
            return
        given = f" | {', '.join(node.parents)}" if node.parents and not node.noisy else ""
        self.heading.setText(node.name if node.noisy else f"P({node.name}{given})")
        wrong = len(node.unfinished_rows)
        if wrong:
            self._complain(f"{counted(wrong, 'row')} {'does' if wrong == 1 else 'do'} not sum to 1")
        else:
            set_role(self.note, "muted")
            self.note.setText(self._advice(node))
        # A long list of parents would leave the note no room.
        self.heading.setMaximumWidth(self.width() // 3 if self.note.text() else 2**20)
        for each, shown in zip(self._buttons, (wrong > 0, wrong > 0, not node.filled_in)):
            each.setVisible(shown)
        for each in self.gate_buttons.values():
            each.setVisible(node.deterministic and bool(node.parents))

    def _advice(self, node: Node) -> str:
        if noisy := node.noisy:
            idle = [
                p
                for p, cause in zip(node.parents, noisy.causes)
                if cause[:, noisy.absent].min() == 1
            ]
            return f"No effect yet: {listing(idle)}" if idle else "What each cause does alone"
        if self.view.table.kept:
            whole = len(self._document.network.rows(node.name))
            return (
                f"{big_number(self.view.grid.length)} of "
                f"{counted(whole, 'row')}{self._filter_words()}"
            )
        if node.deterministic:
            return "Click an outcome, or type its first letter."
        return "" if node.filled_in else "Not filled in. Type 0.25, 25% or 1/4."

    def _filter_words(self) -> str:
        kept = [
            f"{parent}={' or '.join(states)}" for parent, states in self.view.table.kept.items()
        ]
        return f", with {listing(kept)}" if kept else ""

    def _complain(self, message: str) -> None:
        set_role(self.note, "problem")
        self.note.setText(message)

    def _rename_column(self, section: int) -> None:
        if section in (columns := self.view.table.state_columns):
            self.lists.setCurrentWidget(self.states)
            self.states.begin_renaming(section - columns.start)

    def _offer_states(self, parent: str, at: QPoint) -> None:
        finish_typing(self.window())
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.tools.fill_states_menu(menu, parent)
        menu.popup(at)
