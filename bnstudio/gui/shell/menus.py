"""The menu bar, the toolbar and the canvas's context menus."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from bnstudio.formats.examples import EXAMPLES
from bnstudio.gui.canvas import commands as canvas
from bnstudio.gui.canvas.hits import Hit
from bnstudio.gui.editing import evidence, grouping
from bnstudio.gui.files.files import recent_files
from bnstudio.gui.node_editor import commands as tables
from bnstudio.gui.shell import windows
from bnstudio.gui.shell.actions import SEPARATOR as _
from bnstudio.gui.shell.actions import fill_choices
from bnstudio.gui.shell.theme import CHOICES
from bnstudio.gui.widgets.basic import menu_text
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.solver import InferenceOptions
from bnstudio.model.kinds import KINDS

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

Entries = Sequence[str | QMenu | QAction]


def build_menus(window: "MainWindow") -> None:
    def listed(title: str, entries: Entries) -> QMenu:
        menu = QMenu(title, window)
        window.commands.fill(menu, entries)
        return menu

    def live(title: str, fill: Callable[["MainWindow", QMenu], None]) -> QMenu:
        menu = QMenu(title, window)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(window, menu))
        return menu

    giving: Entries = (
        live("&Observe", lambda w, menu: evidence.fill_findings(w.document, menu)),
        live("Rule O&ut", lambda w, menu: evidence.fill_ruled_out(w.document, menu)),
        "likelihood",
        live("&Intervene", lambda w, menu: evidence.fill_interventions(w.document, menu)),
    )
    select = listed("&Select", [*canvas.SELECT, _, listed("&Extend to", canvas.EXTEND)])
    colour = live("&Colour", lambda w, menu: grouping.fill_colours(w, w.document, menu))
    join = live("Add &to Group", lambda w, menu: grouping.fill_groups(w.document, menu))
    lining_up = listed("&Align", canvas.ALIGN), listed("&Distribute", canvas.DISTRIBUTE)
    styling: Entries = (colour, "compact", _, "group", join, "ungroup")
    scripts = [name for name in window.commands if name.startswith("script ")]
    exports = ["export network", "export diagram", "export posteriors", _]
    exports += ["export workbook", "report", _, *scripts]
    menus: dict[str, Entries] = {
        "&File": [
            *("new", "open", live("Open &Recent", _fill_recent)),
            *(live("Open &Example", _fill_examples), _),
            *("save", "save as", listed("Ex&port", exports), _, "close", "quit"),
        ],
        "&Edit": [
            *("undo", "redo", _, "cut", "copy", "paste", "duplicate", "delete", _),
            *("select all", select, "find", _, "copy diagram", "copy plain diagram"),
        ],
        "&View": [
            *("zoom in", "zoom out", "actual size", "fit", _),
            *(listed("&Go to", canvas.GO_TO), listed("Foc&us", canvas.FOCUS), "overview", _),
            *window.docks.toggles(),
            "reset panels",
            _,
            live("&Theme", _fill_themes),
        ],
        "&Network": [
            *("add node", "add nodes", "add note", "connect", _),
            *("rename", "edit table", "node properties", "edit note", _),
            *("reverse", "absorb", _, "network properties"),
        ],
        "A&rrange": ["lay out", *lining_up, "snap", _, *styling],
        "Ta&ble": tables.MENU,
        "&Inference": [*giving, "clear evidence", _, live("&Method", _fill_methods)],
        "&Analysis": window.analysis.menu(),
        "&Data": window.data.menu(),
        "&Teach": window.classroom.menu(),
    }
    bar = [listed(title, entries) for title, entries in menus.items()]
    bar += (
        live("&Window", lambda w, menu: windows.fill_windows(w.context, menu)),
        listed("&Help", ["manual", "tutorial", "palette", _, "about"]),
    )
    # macOS leaves a menu out of the bar for as long as it is empty.
    bar[-2].aboutToShow.emit()
    window.commands.fill(window.menuBar(), bar)
    _build_toolbar(window)
    one_of = QActionGroup(window)
    for kind in KINDS:
        one_of.addAction(window.commands[f"make {kind}"])

    arrange = listed("Arran&ge", [*lining_up, _, *styling])

    def entries_for(hit: Hit) -> Entries:
        edit = ["cut", "copy", "duplicate", "delete"]
        if hit.card:
            return [
                *giving,
                *(_, "rename", "edit table", "node properties", _),
                *(select, "focus", arrange, _, "connect", "absorb", _),
                *edit,
            ]
        if hit.group:
            return ["group", "ungroup", _, "compact", "focus", _, *edit]
        if hit.note or hit.arrow:
            return ["edit note", _, *edit] if hit.note else ["reverse", "delete"]
        adding = ["add node", "add nodes", "add note"]
        return [*adding, "paste", "select all", _, "lay out", "fit", "clear evidence"]

    def show_context_menu(hit: Hit, at: QPoint) -> None:
        menu = listed("", entries_for(hit))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.destroyed.connect(window.canvas.forget_menu_point)
        menu.popup(at)

    window.canvas.menu_requested.connect(show_context_menu)


def _build_toolbar(window: "MainWindow") -> None:
    toolbar = window.addToolBar("Toolbar")
    toolbar.setObjectName("toolbar")
    toolbar.setMovable(False)
    toolbar.setIconSize(QSize(20, 20))
    toolbar.toggleViewAction().setVisible(False)
    tools = ["new", "open", "save", _, "undo", "redo", _, "zoom out", "zoom in", "fit", _]
    window.commands.fill(toolbar, [*tools, "lay out", "clear evidence"])
    toolbar.addSeparator()
    toolbar.addWidget(window.classroom.ask_bar)
    panels = {"analysis panel": "Analysis", "data panel": "Data", "classroom panel": "Classroom"}
    window.commands.fill(toolbar, panels)
    for name, text in panels.items():
        window.commands[name].setIconText(text)
    for name in ("lay out", "clear evidence", *panels):
        tool = toolbar.widgetForAction(window.commands[name])
        assert isinstance(tool, QToolButton)
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)


def _fill_recent(window: "MainWindow", menu: QMenu) -> None:
    paths = recent_files()
    for path in paths:
        text = f"{menu_text(path.name)}  —  {menu_text(path.parent.name)}"
        menu.addAction(text, partial(windows.open_path, window.context, path))
    menu.addSeparator()
    menu.addAction("Clear List", window.files.clear_recent).setEnabled(bool(paths))


def _fill_examples(window: "MainWindow", menu: QMenu) -> None:
    for example in EXAMPLES:
        menu.addAction(example.title, partial(windows.open_example, window.context, example))


def _fill_methods(window: "MainWindow", menu: QMenu) -> None:
    titles = {name: method.title for name, method in METHODS.items()}
    inference = window.inference
    fill_choices(
        menu, titles, inference.settings.method, lambda name: inference.use(InferenceOptions(name))
    )


def _fill_themes(window: "MainWindow", menu: QMenu) -> None:
    titles = {choice: f"&{choice.capitalize()}" for choice in CHOICES}
    fill_choices(menu, titles, window.theme.choice, window.theme.choose)
