"""What each command of the window does."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QLineEdit, QTableView, QTextEdit

from bnstudio.formats.common.writing import LIBRARIES
from bnstudio.gui.canvas.viewport import ZOOM_STEP
from bnstudio.gui.editing import editing, evidence, properties, restructuring
from bnstudio.gui.shell import windows
from bnstudio.gui.shell.actions import Command, Key
from bnstudio.gui.widgets.basic import Field
from bnstudio.gui.widgets.typed_text import text_being_typed

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


def commands_of(window: "MainWindow") -> dict[str, Command]:
    document, files, canvas = window.document, window.files, window.canvas
    history, exports = document.history, window.exports

    def typing() -> bool:
        return text_being_typed(window) is not None

    def on_focused(method: str) -> Callable[[], object]:
        return lambda: _act_on_focused(window, method)

    def has_selection() -> bool:
        return any(document.selection) or typing()

    def has_node() -> bool:
        return document.current is not None

    def has_nodes() -> bool:
        return len(document.network) > 0

    def on_first_use(module: str, function: str) -> Callable[[], object]:
        return lambda: getattr(import_module(f"bnstudio.gui.{module}"), function)(window)

    def rename() -> None:
        focused = window.focusWidget()
        if focused in (window.table.view, window.table.states.view):
            focused.edit(focused.currentIndex())
        elif document.current:
            canvas.rename(document.current)

    return {
        "new": Command("&New", files.new, [Key.New], "new"),
        "new window": Command(
            "&New Window", lambda: window.context.open_another(False), ["Ctrl+Shift+N"]
        ),
        "next window": Command(
            "Ne&xt Window", partial(windows.go_to_next, window.context), ["Ctrl+F6", "Ctrl+`"]
        ),
        "open": Command(
            "&Open…", partial(windows.choose_and_open, window.context), [Key.Open], "open"
        ),
        "save": Command("&Save", files.save, [Key.Save], "save"),
        "save as": Command("Save &As…", files.save_as, [Key.SaveAs, "Ctrl+Shift+S"]),
        "export network": Command("&Network for Another Tool…", exports.network, ["Ctrl+E"]),
        "export diagram": Command("&Diagram…", exports.diagram, enabled=has_nodes),
        "export posteriors": Command("Posteriors as &CSV…", exports.posteriors, enabled=has_nodes),
        **{
            f"script {library}": Command(
                f"Python Script for {title}…", partial(exports.script, library)
            )
            for library, title in zip(LIBRARIES, ("BN Studio", "pgmpy", "pyAgrum"))
        },
        "copy diagram": Command(
            "Copy Dia&gram",
            partial(exports.copy_diagram, bars=True),
            ["Ctrl+Shift+C"],
            enabled=has_nodes,
        ),
        "copy plain diagram": Command(
            "Copy Diagram &without Bars",
            partial(exports.copy_diagram, bars=False),
            enabled=has_nodes,
        ),
        "close": Command("&Close Window", window.close, [Key.Close]),
        "quit": Command("&Quit", QApplication.closeAllWindows, [Key.Quit, "Ctrl+Q"]),
        "undo": Command(
            "&Undo",
            lambda: (_text_to_undo(window) or history).undo(),
            [Key.Undo],
            "undo",
            lambda: history.canUndo() or _text_to_undo(window),
            on_text=True,
        ),
        "redo": Command(
            "&Redo",
            lambda: (_text_to_undo(window) or history).redo(),
            [Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"],
            "redo",
            lambda: history.canRedo() or _text_to_undo(window),
            on_text=True,
        ),
        "cut": Command("Cu&t", on_focused("cut"), [Key.Cut], "", has_selection, on_text=True),
        "copy": Command("&Copy", on_focused("copy"), [Key.Copy], "", has_selection, on_text=True),
        "paste": Command("&Paste", on_focused("paste"), [Key.Paste], on_text=True),
        "duplicate": Command(
            "Duplicat&e",
            on_focused("duplicate"),
            ["Ctrl+D"],
            enabled=lambda: has_node() or document.selection.notes,
        ),
        # The key is each view's own, so it does nothing while another control has the focus.
        "delete": Command(
            "&Delete\tDel", on_focused("delete"), [], "", has_selection, on_text=True
        ),
        "select all": Command(
            "Select &All", on_focused("selectAll"), [Key.SelectAll], on_text=True
        ),
        "find": Command("&Find Node", window.find_node, [Key.Find], enabled=has_nodes),
        "zoom in": Command(
            "Zoom &In", lambda: canvas.zoom_by(ZOOM_STEP), [Key.ZoomIn, "Ctrl+="], "zoom-in"
        ),
        "zoom out": Command(
            "Zoom &Out", lambda: canvas.zoom_by(1 / ZOOM_STEP), [Key.ZoomOut], "zoom-out"
        ),
        "actual size": Command("&Actual Size", lambda: canvas.zoom_by(1 / canvas.zoom), ["Ctrl+1"]),
        "fit": Command("&Fit to Window", canvas.fit, ["Ctrl+0"], "fit"),
        "reset panels": Command("&Reset Panels", window.docks.reset),
        "add node": Command("A&dd Node", canvas.add_node, ["Ctrl+Return", "Ins"]),
        "add nodes": Command(
            "Add Nodes fro&m a List…",
            on_first_use("editing.outline", "add_from_list"),
            ["Ctrl+Shift+L"],
        ),
        "connect": Command(
            "Co&nnect to Last Selected",
            lambda: editing.connect_selection(document),
            ["Ctrl+J"],
            enabled=lambda: len(document.selection.nodes) > 1,
        ),
        "rename": Command("&Rename", rename, ["F2"], enabled=has_node),
        "edit table": Command(
            "Edit T&able",
            lambda: document.reveal(document.current or "", 0),
            ["Ctrl+T"],
            enabled=has_node,
        ),
        "reverse": Command(
            "Re&verse Arrow",
            partial(restructuring.reverse_selected, document),
            ["Ctrl+Shift+R"],
            enabled=lambda: document.selected_arrow,
        ),
        "absorb": Command(
            "A&bsorb Node",
            partial(restructuring.absorb_selected, document),
            enabled=has_node,
        ),
        "lay out": Command(
            "&Lay Out",
            restructuring.Layout(window.context).start,
            ["Ctrl+L"],
            "layout",
            has_nodes,
        ),
        "node properties": Command(
            "Node &Properties…",
            lambda: properties.edit_node(window, document, document.current or ""),
            ["Alt+Return"],
            enabled=has_node,
        ),
        "network properties": Command(
            "Net&work Properties…", lambda: properties.edit_network(window, document)
        ),
        "add note": Command("Add N&ote…", canvas.add_note),
        "edit note": Command(
            "Ed&it Note…",
            lambda: canvas.edit_note(min(document.selection.notes)),
            enabled=lambda: document.selection.notes,
        ),
        "likelihood": Command(
            "&Likelihood…",
            lambda: evidence.edit_likelihood(window, document, document.current or ""),
            enabled=has_node,
        ),
        "clear evidence": Command(
            "&Clear Evidence",
            lambda: editing.clear_evidence(document),
            ["Ctrl+R"],
            "retract",
            lambda: document.project.conditions,
        ),
        "tutorial": Command("&Tutorial", on_first_use("shell.manual", "show_tutorial")),
        "manual": Command(
            "&Manual", on_first_use("shell.manual", "show_manual"), [Key.HelpContents, "F1"]
        ),
        "palette": Command(
            "&Command Palette…",
            on_first_use("shell.command_palette", "run_command"),
            ["Ctrl+Shift+P"],
        ),
        "about": Command("&About BN Studio", on_first_use("shell.about", "show_about")),
    }


def _text_to_undo(window: "MainWindow") -> QLineEdit | None:
    field = text_being_typed(window)
    return None if isinstance(field, Field) and not field.has_history else field


def _act_on_focused(window: "MainWindow", method: str) -> None:
    """On text, the table or its lists if they have the focus; otherwise on the canvas."""
    table = window.table
    if (field := text_being_typed(window)) and method != "duplicate":
        getattr(field, "del_" if method == "delete" else method)()
    elif isinstance(focused := window.focusWidget(), QTextEdit):
        getattr(focused, method, lambda: None)()
    elif focused in (table.view, table.states.view, table.parents.view):
        if window.document.current and hasattr(focused, method):
            getattr(focused, method)()
    elif isinstance(focused, QTableView):
        getattr(focused, method if method in ("copy", "selectAll") else "", lambda: None)()
    elif focused is window.nodes.list and method == "selectAll":
        window.nodes.select_matches()
    else:
        getattr(window.canvas, method)()
