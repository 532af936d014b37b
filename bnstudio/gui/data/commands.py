"""Brings the Data panel into the window when it is first asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QPushButton

from bnstudio.formats.examples import EXAMPLES, example_named
from bnstudio.gui.document import Source
from bnstudio.gui.shell.actions import SEPARATOR as _
from bnstudio.gui.shell.actions import Command
from bnstudio.gui.shell.windows import with_room
from bnstudio.gui.widgets.wide_panel import WidePanel

if TYPE_CHECKING:
    from bnstudio.gui.data.tabs import DataTabs
    from bnstudio.gui.window import MainWindow

_PAGES = {
    "Cases": "&Cases",
    "Test": "Test &Independence",
    "Check": "Chec&k This Structure",
    "Structure": "Learn &Structure",
    "Tables": "Learn &Tables",
    "Score": "Sco&re Predictions",
    "Simulate": "Si&mulate Cases",
}

MENU = [
    *("data panel", _, "open cases", "close cases", _),
    *(f"data {page}" for page in _PAGES),
    *(_, "suggest matches", "forget matches"),
    *("nodes from columns", "cut column", _, "next case", "previous case", _),
    *("accept suggestions", "reject suggestions", "apply tables", _),
    *("export predictions", "save simulated", _, "smoking tutorial"),
]


class Data(WidePanel["DataTabs"]):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, "Data", "data panel")

    def build(self) -> "DataTabs":
        from bnstudio.gui.data.tabs import DataTabs

        tabs = DataTabs(self._window, self.open, self.start_tutorial)
        tabs.commands_changed.connect(self._window.commands.refresh)
        return tabs

    def commands(self) -> dict[str, Command]:
        def has_file() -> bool:
            return self.built and self.tabs.book.file is not None

        def has_cases() -> bool:
            return self.built and self.tabs.book.cases is not None

        return {
            "open cases": Command("&Open Cases…", self.open, ["Ctrl+Shift+O"]),
            "close cases": Command(
                "C&lose Cases", lambda: self.tabs.book.close(), enabled=has_file
            ),
            **self.toggle_command("&Data Panel", "F8"),
            **{
                f"data {page}": Command(
                    text, partial(self._check if page == "Check" else self.show, page)
                )
                for page, text in _PAGES.items()
            },
            "suggest matches": Command(
                "Suggest Matc&hes…",
                lambda: self.show("Cases").cases.offer_button.click(),
                enabled=has_file,
            ),
            "forget matches": Command(
                "&Forget Matches",
                lambda: self.show("Cases").cases.forget_button.click(),
                enabled=lambda: has_file() and self.tabs.book.choices.size > 0,
            ),
            "nodes from columns": Command(
                "&Add Nodes from Columns",
                lambda: self.show("Cases").cases.maker.add_nodes(),
                enabled=lambda: has_file() and self.tabs.cases.has_spare_columns,
            ),
            "cut column": Command(
                "C&ut Column into Intervals…",
                lambda: self.show("Cases").cases.maker.cut(),
                enabled=lambda: has_file() and self.tabs.cases.editor.cut_button.isEnabled(),
            ),
            "next case": Command(
                "Observe &Next Case", partial(self._step, 1), ["Ctrl+PgDown"], enabled=has_cases
            ),
            "previous case": Command(
                "Observe &Previous Case", partial(self._step, -1), ["Ctrl+PgUp"], enabled=has_cases
            ),
            "accept suggestions": self._pressing(
                "Accept All Suggestions", "Structure", lambda t: t.structure.accept_all_button
            ),
            "reject suggestions": self._pressing(
                "Re&ject All Suggestions", "Structure", lambda t: t.structure.reject_all_button
            ),
            "apply tables": self._pressing(
                "Appl&y Learnt Tables", "Tables", lambda t: t.tables.apply_button
            ),
            "export predictions": self._pressing(
                "&Export Each Case's Posterior…", "Score", lambda t: t.score.export_button
            ),
            "save simulated": self._pressing(
                "Sa&ve Simulated Cases…", "Simulate", lambda t: t.simulate.save_button
            ),
            "smoking tutorial": Command("Try the Smokin&g Example", self.start_tutorial),
        }

    def show(self, page: str | None = None) -> "DataTabs":
        """An example that comes with cases brings them along."""
        tabs = self.tabs
        if tabs.book.file is None and not tabs.book.lane.busy and (cases := self._example_cases()):
            tabs.book.open(cases)
        super().show(page)
        if page:
            tabs.focus_on_page()
        return tabs

    def open(self) -> None:
        from bnstudio.formats.cases import READ_EXTENSIONS

        patterns = " ".join(f"*{e} *{e}.gz" for e in READ_EXTENSIONS)
        folder = self._window.files.suggested_path().parent
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open Cases", str(folder), f"Cases ({patterns});;All files (*)"
        )
        if name:
            self.open_path(Path(name))

    def open_path(self, path: Path, encoding: str | None = None) -> None:
        self.show("Cases").book.open(path, encoding)

    def start_tutorial(self) -> None:
        window = with_room(self._window.context)

        def bring_cases() -> None:
            if cases := example_named("smoking").cases:
                window.files.open_path(cases)

        window.files.open_example(example_named("smoking"))
        window.document.replaced.connect(bring_cases, Qt.ConnectionType.SingleShotConnection)

    def _pressing(self, text: str, page: str, find: "Callable[[DataTabs], QPushButton]") -> Command:
        """A menu entry for a button that acts on a page's result."""

        def possible() -> bool:
            if not (self.built and page in self.tabs.jobs):
                return False
            found = find(self.tabs)
            return found.isEnabled() and found.isVisibleTo(self.tabs.jobs[page])

        return Command(text, lambda: find(self.show(page)).click(), enabled=possible)

    def _example_cases(self) -> Path | None:
        source = self._window.document.source
        return next((e.cases for e in EXAMPLES if source == Source(e.title)), None)

    def _check(self, page: str) -> None:
        self.show(page).check.run()

    def _step(self, by: int) -> None:
        self.tabs.cases.stepper.step(by)
