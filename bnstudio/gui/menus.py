"""The menu bar, the toolbar and the canvas's context menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from bnstudio.formats.examples import EXAMPLES
from bnstudio.gui import editing, evidence
from bnstudio.gui.actions import SEPARATOR as _
from bnstudio.gui.actions import fill_choices
from bnstudio.gui.analysis import entry as analysis
from bnstudio.gui.canvas.scene import Hit
from bnstudio.gui.data import entry as data
from bnstudio.gui.files import recent_files
from bnstudio.gui.tables import entry as tables
from bnstudio.gui.theme import CHOICES
from bnstudio.gui.widgets import menu_text
from bnstudio.inference.methods import METHODS
from bnstudio.inference.question import Settings

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow


def build_menus(window: "MainWindow") -> None:
    def submenu(title: str, fill: Callable[["MainWindow", QMenu], None]) -> QMenu:
        menu = QMenu(title, window)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(window, menu))
        return menu

    recent, examples = (
        submenu("Open &Recent", _fill_recent),
        submenu("Open &Example", _fill_examples),
    )
    observe, methods = (
        submenu("&Observe", evidence.fill_findings),
        submenu("&Method", _fill_methods),
    )
    rule_out = submenu("Rule O&ut", evidence.fill_ruled_out)
    intervene = submenu("&Intervene", evidence.fill_interventions)
    export = QMenu("Ex&port", window)
    scripts = [name for name in window.commands if name.startswith("script ")]
    window.commands.fill(
        export, ["export network", "export diagram", "export posteriors", _, *scripts]
    )
    menus: dict[str, list[str | QMenu | QAction]] = {
        "&File": [
            "new",
            "new window",
            "open",
            recent,
            examples,
            _,
            "save",
            "save as",
            export,
            _,
            "close",
            "quit",
        ],
        "&Edit": [
            "undo",
            "redo",
            _,
            "cut",
            "copy",
            "paste",
            "duplicate",
            "delete",
            _,
            "select all",
            "find",
            _,
            "copy diagram",
            "copy plain diagram",
        ],
        "&View": [
            *("zoom in", "zoom out", "actual size", "fit", _, "go to canvas", _),
            *window.docks.toggles(),
            *("reset panels", _, submenu("&Theme", _fill_themes)),
        ],
        "&Network": [
            "add node",
            "add note",
            "connect",
            _,
            "rename",
            "edit table",
            "node properties",
            _,
            "lay out",
            "network properties",
        ],
        "Ta&ble": [*tables.MENU],
        "&Inference": [observe, rule_out, "likelihood", intervene, "clear evidence", _, methods],
        "&Analysis": [*analysis.MENU],
        "&Data": [*data.MENU],
        "&Teach": [
            "ask",
            "classroom",
            _,
            "Solution",
            "Orders",
            "Independence",
            "Over time",
            "Practice",
            "projector",
            _,
            "markov",
            "add question",
            _,
            "export solution",
            "handout",
            "answer key",
        ],
        "&Help": ["manual", "about"],
    }
    for title, entries in menus.items():
        window.commands.fill(window.menuBar().addMenu(title), entries)

    toolbar = window.addToolBar("Toolbar")
    toolbar.setObjectName("toolbar")
    toolbar.setMovable(False)
    toolbar.setIconSize(QSize(20, 20))
    toolbar.toggleViewAction().setVisible(False)
    tools = ["new", "open", "save", _, "undo", "redo", _, "zoom out", "zoom in", "fit", _]
    window.commands.fill(toolbar, [*tools, "lay out", "clear evidence"])
    toolbar.addSeparator()
    toolbar.addWidget(window.classroom.ask_bar)
    window.commands.fill(toolbar, ["classroom"])
    window.commands["classroom"].setCheckable(True)
    for name in ("lay out", "clear evidence", "classroom"):
        tool = toolbar.widgetForAction(window.commands[name])
        assert isinstance(tool, QToolButton)
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def show_context_menu(hit: Hit, at: QPoint) -> None:
        entries: list[str | QMenu] = [
            "add node",
            "add note",
            "paste",
            "select all",
            _,
            "lay out",
            "fit",
            "clear evidence",
        ]
        if hit.card:
            entries = [
                observe,
                rule_out,
                "likelihood",
                intervene,
                _,
                "rename",
                "edit table",
                "node properties",
                "connect",
                _,
                "cut",
                "copy",
                "duplicate",
                "delete",
            ]
        menu = QMenu(window)
        if (note := hit.note) is not None:
            menu.addAction("Edit Note…", partial(window.canvas.edit_note, note))
            menu.addAction(
                "Delete Note", partial(editing.delete_note, window.document, note.number)
            )
        else:
            window.commands.fill(menu, ["delete"] if hit.arrow else entries)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.destroyed.connect(window.canvas.forget_menu_point)
        menu.popup(at)

    window.canvas.menu_requested.connect(show_context_menu)


def _fill_recent(window: "MainWindow", menu: QMenu) -> None:
    paths = recent_files()
    for path in paths:
        text = f"{menu_text(path.name)}  —  {menu_text(path.parent.name)}"
        menu.addAction(text, partial(window.files.open_path, path))
    menu.addSeparator()
    menu.addAction("Clear List", window.files.clear_recent).setEnabled(bool(paths))


def _fill_examples(window: "MainWindow", menu: QMenu) -> None:
    for example in EXAMPLES:
        menu.addAction(example.title, partial(window.files.open_example, example))


def _fill_methods(window: "MainWindow", menu: QMenu) -> None:
    titles = {name: method.title for name, method in METHODS.items()}
    inference = window.inference
    fill_choices(
        menu, titles, inference.settings.method, lambda name: inference.use(Settings(name))
    )


def _fill_themes(window: "MainWindow", menu: QMenu) -> None:
    titles = {choice: f"&{choice.capitalize()}" for choice in CHOICES}
    fill_choices(menu, titles, window.theme.choice, window.theme.choose)
