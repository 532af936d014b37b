"""Shows a document tree. Any formula or table in it can be copied as LaTeX."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSizeF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent, QTextOption
from PySide6.QtWidgets import QApplication, QMenu, QTextBrowser

from bnstudio.documents.render.latex import Latex
from bnstudio.documents.tree import Block
from bnstudio.drawing.pages import Pages, largest_type
from bnstudio.gui.shell.theme import Theme

_FOLDED_ROWS, _UNFOLDED_ROWS = 32, 1024
_MOST_SHRINKINGS = 3
_SMALLEST_TYPE, _SMALLEST_PROJECTED = 10, 16
"""In pixels."""
_STEPPING = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PageView(QTextBrowser):
    stepped = Signal(int)
    heading_clicked = Signal(int)

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self._theme = theme
        self.blocks: Sequence[Block] = ()
        self._pages: Pages | None = None
        self._most_rows = _FOLDED_ROWS
        self.fills_the_screen = False
        self._resized = QTimer(self, singleShot=True, interval=120)
        self._resized.timeout.connect(self._lay_out_in_place)
        self.setAccessibleName(name)
        # One that came and went would change the width, and lay the page out again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.anchorClicked.connect(self._follow_link)
        theme.changed.connect(self._lay_out)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        self.blocks, self._most_rows = blocks, _FOLDED_ROWS
        self._lay_out()

    def scroll_on(self, count: int) -> bool:
        """By most of a screenful. False if there is no more to see that way."""
        bar, margin = self.verticalScrollBar(), self.document().documentMargin()
        left = bar.maximum() - bar.value() if count > 0 else bar.value()
        bar.setValue(bar.value() + count * bar.pageStep() * 4 // 5)
        return left > margin

    def scroll_to(self, text: str) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(self.document().find(text)).top())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if abs(event.size().width() - event.oldSize().width()) > 30:
            self._resized.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPPING and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.stepped.emit(_STEPPING[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        block = self._pages and self._pages.block_at(self.cursorForPosition(event.pos()))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if block:
            kind = type(block).__name__
            menu.addAction(f"Copy This {kind} as LaTeX", lambda: _copy_latex([block]))
        menu.addAction("Copy All as LaTeX", lambda: _copy_latex(self.blocks))
        menu.addAction("Copy Selected Text", self.copy).setEnabled(self.textCursor().hasSelection())
        menu.popup(event.globalPos())

    def _lay_out(self) -> None:
        inks = self._theme.colours.inks
        size, tallest = self.fontInfo().pixelSize() + 1, max(self.height() * 0.7, 300)
        folded = self._most_rows == _FOLDED_ROWS
        page = QSizeF(self.viewport().width(), -1)
        # Each try at a size lays out the whole page, so the first should be near.
        likely = math.floor(largest_type(self.blocks, max(page.width(), 200) - 20))
        size = min(size, max(likely, _SMALLEST_TYPE))
        for _ in range(_MOST_SHRINKINGS):
            pages = Pages(
                self.blocks,
                inks,
                size,
                self._most_rows,
                page,
                margin=10,
                unfoldable=folded,
                tallest_figure=tallest,
            )
            # A table cut off at the edge would show parts of numbers as if they were whole.
            excess = pages.size().width() / max(page.width(), 200)
            if self.fills_the_screen and size > _SMALLEST_PROJECTED:
                too_tall = math.sqrt(pages.size().height() / self.height())
                excess = max(excess, min(too_tall, size / _SMALLEST_PROJECTED))
            if excess <= 1.001 or size <= _SMALLEST_TYPE:
                break
            size = max(math.floor(size / excess), _SMALLEST_TYPE)
        # With no parent it would outlive the window, and keep the whole project with it.
        pages.setParent(self)
        self.setDocument(pages)
        if self._pages:
            # PySide keeps every document that the view has been given.
            self._pages.deleteLater()
        self._pages = pages

    def _follow_link(self, link: QUrl) -> None:
        if link.scheme() == "step":
            self.heading_clicked.emit(int(link.path()))
            return
        self._most_rows = _UNFOLDED_ROWS
        self._lay_out_in_place()

    def _lay_out_in_place(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self._lay_out()
        self.verticalScrollBar().setValue(scrolled)


def _copy_latex(blocks: Sequence[Block]) -> None:
    QApplication.clipboard().setText(Latex(_UNFOLDED_ROWS).body(blocks))
