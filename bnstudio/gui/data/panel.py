"""The Data panel's pages and commands. The page in sight has its marks on the canvas."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt

from bnstudio.formats.examples import EXAMPLES, example_named
from bnstudio.gui.canvas.links import Link
from bnstudio.gui.context import Context
from bnstudio.gui.document import Source
from bnstudio.gui.pages.panel import Made, PageSpec, Panel
from bnstudio.gui.shell.actions import SEPARATOR as _
from bnstudio.gui.shell.actions import Command
from bnstudio.gui.shell.windows import with_room
from bnstudio.model import Array, Network

if TYPE_CHECKING:
    from bnstudio.gui.data.cases.casebook import Casebook
    from bnstudio.gui.data.pages.cases_page import CasesPage
    from bnstudio.gui.data.pages.check_page import CheckPage
    from bnstudio.gui.data.pages.independence_page import IndependencePage
    from bnstudio.gui.data.pages.page import DataPage
    from bnstudio.gui.data.pages.score_page import ScorePage
    from bnstudio.gui.data.pages.simulate_page import SimulatePage
    from bnstudio.gui.data.pages.structure_page import StructurePage
    from bnstudio.gui.data.pages.tables_page import TablesPage

_Use = Callable[[Made], object]
ShowRowCounts = Callable[[Network, Mapping[str, Array]], None]


def _cases(panel: "Data") -> "CasesPage":
    from bnstudio.gui.data.pages.cases_page import CasesPage

    return CasesPage(panel)


def _test(panel: "Data") -> "IndependencePage":
    from bnstudio.gui.data.pages.independence_page import IndependencePage

    return IndependencePage(panel)


def _check(panel: "Data") -> "CheckPage":
    from bnstudio.gui.data.pages.check_page import CheckPage

    return CheckPage(panel)


def _structure(panel: "Data") -> "StructurePage":
    from bnstudio.gui.data.pages.structure_page import StructurePage

    return StructurePage(panel)


def _tables(panel: "Data") -> "TablesPage":
    from bnstudio.gui.data.pages.tables_page import TablesPage

    return TablesPage(panel)


def _score(panel: "Data") -> "ScorePage":
    from bnstudio.gui.data.pages.score_page import ScorePage

    return ScorePage(panel)


def _simulate(panel: "Data") -> "SimulatePage":
    from bnstudio.gui.data.pages.simulate_page import SimulatePage

    return SimulatePage(panel)


CASES = PageSpec("cases", "Cases", "&Cases", _cases)
TEST = PageSpec("test", "Test", "Test &Independence", _test)
CHECK = PageSpec("check", "Check", "Chec&k This Structure", _check)
STRUCTURE = PageSpec("structure", "Structure", "Learn &Structure", _structure)
TABLES = PageSpec("tables", "Tables", "Learn &Tables", _tables)
SCORE = PageSpec("score", "Score", "Sco&re Predictions", _score)
SIMULATE = PageSpec("simulate", "Simulate", "Si&mulate Cases", _simulate)


class Data(Panel):
    def __init__(self, context: Context, show_row_counts: ShowRowCounts) -> None:
        specs = CASES, TEST, CHECK, STRUCTURE, TABLES, SCORE, SIMULATE
        super().__init__(context, "Data", "&Data Panel", "F8", specs)
        self.show_row_counts = show_row_counts
        self._links: list[Link] = []
        self.turned.connect(self._mark)
        context.scene.link_clicked.connect(self._pick)

    @cached_property
    def book(self) -> "Casebook":
        from bnstudio.gui.data.cases.casebook import Casebook

        book = Casebook(self.context)
        book.changed.connect(self.context.commands.refresh)
        book.result_changed.connect(self.context.commands.refresh)
        book.result_changed.connect(self._mark)
        return book

    def commands(self) -> dict[str, Command]:
        def on(spec: PageSpec[Made], text: str, act: _Use[Made], possible: _Use[Made]) -> Command:
            """A command that shows a page and acts on it. None is possible before it is made."""
            return Command(
                text,
                lambda: act(self.show(spec)),
                enabled=lambda: (page := self.built(spec)) is not None and possible(page),
            )

        def step(text: str, by: int, key: str) -> Command:
            return Command(
                text,
                lambda: self.page(CASES).stepper.step(by),
                [key],
                enabled=lambda: self.built(CASES) and self.book.cases is not None,
            )

        return super().commands() | {
            "data check": Command(CHECK.menu_text, lambda: self.show(CHECK).run()),
            "open cases": Command(
                "&Open Cases…", lambda: self.page(CASES).ask_for_file(), ["Ctrl+Shift+O"]
            ),
            "close cases": Command(
                "C&lose Cases",
                lambda: self.page(CASES).close_file(),
                enabled=lambda: self.built(CASES) and self.book.file is not None,
            ),
            "suggest matches": on(
                CASES, "Suggest Matc&hes…", lambda p: p.suggest(), lambda p: p.readings
            ),
            "forget matches": on(
                CASES, "&Forget Matches", lambda p: p.forget(), lambda p: p.book.choices.size
            ),
            "nodes from columns": on(
                CASES,
                "&Add Nodes from Columns",
                lambda p: p.maker.add_nodes(),
                lambda p: p.has_spare_columns,
            ),
            "cut column": on(
                CASES,
                "C&ut Column into Intervals…",
                lambda p: p.maker.cut(),
                lambda p: p.editor.can_cut,
            ),
            "next case": step("Observe &Next Case", 1, "Ctrl+PgDown"),
            "previous case": step("Observe &Previous Case", -1, "Ctrl+PgUp"),
            "accept suggestions": on(
                STRUCTURE, "Accept All Suggestions", lambda p: p.accept_all(), lambda p: p.open
            ),
            "reject suggestions": on(
                STRUCTURE, "Re&ject All Suggestions", lambda p: p.reject(p.open), lambda p: p.open
            ),
            "apply tables": on(
                TABLES, "Appl&y Learnt Tables", lambda p: p.apply(), lambda p: p.can_apply
            ),
            "export predictions": on(
                SCORE, "&Export Each Case's Posterior…", lambda p: p.export(), lambda p: p.result
            ),
            "save simulated": on(
                SIMULATE, "Sa&ve Simulated Cases…", lambda p: p.save(), lambda p: p.result
            ),
            "smoking tutorial": Command("Try the Smokin&g Example", self.start_tutorial),
        }

    def menu(self) -> list[str]:
        toggle, *pages = super().menu()
        return [
            *(toggle, _, "open cases", "close cases", *pages),
            *(_, "suggest matches", "forget matches", "nodes from columns", "cut column"),
            *(_, "next case", "previous case"),
            *(_, "accept suggestions", "reject suggestions", "apply tables"),
            *(_, "export predictions", "save simulated", _, "smoking tutorial"),
        ]

    def show(self, spec: PageSpec[Made]) -> Made:
        """Bring the page into sight, with the focus. An example brings its cases along."""
        cases, source = self.page(CASES), self.context.document.source
        path = next((e.cases for e in EXAMPLES if source == Source(e.title)), None)
        if path and self.book.file is None and not cases.lane.busy:
            cases.open(path)
        page = super().show(spec)
        (cases.grid if cases.grid.isVisible() else page).setFocus()
        return page

    def open_path(self, path: Path, encoding: str | None = None) -> None:
        self.show(CASES).open(path, encoding)

    def start_tutorial(self) -> None:
        context, example = with_room(self.context), example_named("smoking")
        context.files.open_example(example)
        context.document.replaced.connect(
            lambda: context.files.cases_chosen.emit(example.cases, None),
            Qt.ConnectionType.SingleShotConnection,
        )

    @property
    def _task_in_sight(self) -> "DataPage[Any] | None":
        return self.built(self.current) if self.shown and self.current is not CASES else None

    def _mark(self) -> None:
        links = list(page.links()) if (page := self._task_in_sight) else []
        if links != self._links:
            self._links = links
            self.context.scene.show_links(links)

    def _pick(self, link: Link) -> None:
        if link in self._links and (page := self._task_in_sight):
            page.pick(link)
