"""The commands of the Table menu. Their dialogs load on first use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QTabWidget

from bnstudio import edits
from bnstudio.gui.context import Context
from bnstudio.gui.editing import properties
from bnstudio.gui.node_editor.slot import TableSlot
from bnstudio.gui.shell.actions import SEPARATOR as _
from bnstudio.gui.shell.actions import Command
from bnstudio.model.kinds import KINDS, Kind, kind_of
from bnstudio.model.node import Node
from bnstudio.model.old_gate import GATES

if TYPE_CHECKING:
    from bnstudio.gui.node_editor.panel import TablePanel

_FILL = ["fill rows", "interpolate", _, *GATES, _, "scale rows", "fill remainder", "forget table"]
MENU = [
    *(f"make {kind}" for kind in KINDS),
    "absent state",
    _,
    *_FILL,
    _,
    *("filter rows", "shade", "copy table"),
    _,
    *("state numbers", "table source"),
    _,
    *("export workbook", "read workbook", "report"),
]


def table_commands(context: Context, tabs: QTabWidget, slot: TableSlot) -> dict[str, Command]:
    document, exports = context.document, context.exports

    def when(test: Callable[[Node], object] = bool) -> Callable[[], bool]:
        return lambda: bool(document.current and test(document.network.node(document.current)))

    def in_sight(act: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            context.docks.bottom.show()
            tabs.setCurrentWidget(slot)
            act()
            context.commands.refresh()

        return run

    def make(kind: Kind, text: str) -> Command:
        return Command(
            text,
            in_sight(lambda: slot.panel.set_kind(kind)),
            enabled=when(),
            checked=when(lambda node: kind_of(node) == kind),
        )

    def fill_rows() -> None:
        from bnstudio.gui.node_editor.filling import fill_rows

        fill_rows(slot.panel.view)

    def interpolate() -> None:
        from bnstudio.gui.node_editor.filling import interpolate

        interpolate(context.window, document, context.theme)

    def apply_gate(gate: str) -> None:
        from bnstudio.gui.node_editor.filling import apply_gate

        apply_gate(context.window, document, context.theme, gate)

    def number_states() -> None:
        from bnstudio.gui.node_editor.state_numbers import edit_state_numbers

        edit_state_numbers(context.window, document)

    def read_workbook() -> None:
        from bnstudio.gui.node_editor.reading_back import read_back

        read_back(context)

    def forget() -> None:
        document.apply(
            "Forget Table", edits.set_table(document.project, document.current or "", None)
        )

    def describe() -> None:
        properties.edit_table_source(context.window, document, document.current or "")

    def show_context_menu(at: QPoint) -> None:
        menu = QMenu(view := slot.panel.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        context.commands.fill(menu, ["copy", "copy table", "paste", _, *_FILL])
        menu.popup(view.viewport().mapToGlobal(at))

    def warn(text: str) -> None:
        context.banners.show("refusal", text, {"Undo": document.history.undo}, seconds=12)

    def connect(panel: "TablePanel") -> None:
        view, tools, commands = panel.view, panel.tools, context.commands
        tabs.setCornerWidget(tools)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(show_context_menu)
        tools.fill.menu().aboutToShow.connect(lambda: commands.fill(tools.fill.menu(), _FILL))
        tools.about.clicked.connect(commands["table source"].trigger)
        tools.shade.clicked.connect(lambda: commands.refresh())
        panel.gate_wanted.connect(apply_gate)
        panel.approximated.connect(warn)
        panel.states.numbers_wanted.connect(commands["state numbers"].trigger)

    slot.filled.connect(connect)
    has_nodes, unfinished = lambda: len(document.network), when(lambda node: node.unfinished_rows)
    has_parents = when(lambda node: node.parents)
    return {
        "make table": make("table", "Full &Table"),
        "make noisy": make("noisy", "&Noisy-OR or Noisy-MAX"),
        "make deterministic": make("deterministic", "&Deterministic"),
        "absent state": Command(
            "A&bsent State…",
            in_sight(lambda: slot.panel.tools.absent.showMenu()),
            enabled=when(lambda n: n.noisy),
        ),
        "fill rows": Command("&Fill Rows…", in_sight(fill_rows), enabled=when()),
        "interpolate": Command("&Interpolate…", interpolate, enabled=has_parents),
        **{
            gate: Command(f"{text} of the Parents…", partial(apply_gate, gate), enabled=has_parents)
            for gate, text in zip(GATES, ("&AND", "&OR", "MA&X", "&MIN"))
        },
        "scale rows": Command(
            "Sca&le to 1", lambda: slot.panel.view.scale_rows(), enabled=unfinished
        ),
        "fill remainder": Command(
            "Fill Remainder\t=", lambda: slot.panel.view.fill_remainder(), enabled=unfinished
        ),
        "forget table": Command("For&get All Numbers", forget, enabled=when(lambda n: n.filled_in)),
        "filter rows": Command(
            "Filter &Rows…",
            in_sight(lambda: slot.panel.tools.filter.showMenu()),
            enabled=has_parents,
        ),
        "shade": Command(
            "S&hade Cells by Value",
            lambda: slot.panel.tools.shade.toggle(),
            enabled=when(),
            checked=lambda: slot.shaded,
        ),
        "copy table": Command(
            "&Copy Table with Headings",
            lambda: slot.panel.view.copy_with_headings(),
            enabled=when(lambda n: not n.noisy),
        ),
        "state numbers": Command("N&umbers or Intervals of States…", number_states, enabled=when()),
        "table source": Command("Description and &Source…", describe, enabled=when()),
        "export workbook": Command(
            "&Export Tables as a Workbook…", exports.workbook, enabled=has_nodes
        ),
        "read workbook": Command("Read Tables from a &Workbook…", read_workbook, enabled=has_nodes),
        "report": Command("Export Re&port…", exports.report, ["Ctrl+P"], enabled=has_nodes),
    }
