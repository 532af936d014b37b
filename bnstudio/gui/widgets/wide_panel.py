"""What the Analysis panel, the Data panel and the classroom share: how they come and go."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QTabWidget, QWidget

from bnstudio.gui.shell.actions import Command
from bnstudio.gui.widgets.basic import column, icon_button

if TYPE_CHECKING:
    from bnstudio.gui.window import MainWindow

Made = TypeVar("Made", bound=QWidget)


class PanelTabs(QTabWidget):
    """Each page is a cached property that calls `added`, so that it is made on first use."""

    PAGES: ClassVar[Mapping[str, str]]
    """The name of each title's property."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self._slots = {title: column(margin=8) for title in self.PAGES}
        for title, slot in self._slots.items():
            holder = QWidget()
            holder.setLayout(slot)
            self.addTab(holder, title)
        self.close_button = icon_button(
            window.theme, "close", "Close the panel", lambda: window.show_wide(None)
        )
        self.setCornerWidget(self.close_button)
        self.currentChanged.connect(lambda: self.prepare(self.page))

    @property
    def title(self) -> str:
        return self.tabText(self.currentIndex())

    @property
    def page(self) -> QWidget:
        found: QWidget = getattr(self, self.PAGES[self.title])
        return found

    def turn_to(self, title: str) -> None:
        if title == self.title:
            self.prepare(self.page)
        else:
            self.setCurrentIndex(list(self.PAGES).index(title))

    def prepare(self, page: QWidget) -> None:
        """The page is coming into sight."""

    def added(self, title: str, page: Made) -> Made:
        self._slots[title].addWidget(page, 1)
        page.show()
        return page


Tabs = TypeVar("Tabs", bound=PanelTabs)


class WidePanel(QObject, Generic[Tabs]):
    """Stands for a panel, which is built when it is first asked for."""

    def __init__(self, window: "MainWindow", title: str, command: str) -> None:
        super().__init__(window)
        self._window, self._title, self._command = window, title, command
        self.built = False

    def build(self) -> Tabs:
        raise NotImplementedError

    @cached_property
    def tabs(self) -> Tabs:
        tabs, dock = self.build(), self._window.docks.wide(self._title)
        dock.setWidget(tabs)
        dock.visibilityChanged.connect(self._window.commands[self._command].setChecked)
        self.built = True
        return tabs

    @property
    def shown(self) -> bool:
        return self.built and self.tabs.isVisible()

    @property
    def current(self) -> str:
        return self.tabs.title

    def toggle_command(self, text: str, key: str) -> dict[str, Command]:
        icon = self._title.lower()
        return {self._command: Command(text, self.toggle, [key], icon, checked=lambda: self.shown)}

    def show(self, page: str | None = None) -> Tabs:
        """With no page, the one that was last shown."""
        self.tabs.turn_to(page or self.tabs.title)
        self._window.show_wide(self._title)
        return self.tabs

    def toggle(self) -> None:
        if self.shown:
            self._window.show_wide(None)
        else:
            self.show()
