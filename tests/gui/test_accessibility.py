"""Walks every panel and page of the window, as a keyboard or a screen reader would."""

import re
from collections import defaultdict

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QAction, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDockWidget,
    QLabel,
    QMenu,
    QTabBar,
    QTabWidget,
    QWidget,
)

from bnstudio.gui.canvas.hits import Hit
from bnstudio.gui.shell.command_palette import entries_of

SCREEN_HEIGHT = 768


def mnemonic(text):
    found = re.search("&([^&])", text.replace("&&", ""))
    return found and found[1].lower()


def clashes(pairs):
    users = defaultdict(set)
    for key, user in pairs:
        users[key].add(user)
    return {key: sorted(found) for key, found in users.items() if key and len(found) > 1}


def place_of(widget):
    parents = []
    while widget:
        parents, widget = [type(widget).__name__, *parents], widget.parentWidget()
    return " > ".join(name for name in parents[1:-1] if name[0] != "Q") + f" > {parents[-1]}"


def is_unnamed(widget):
    if isinstance(
        widget.parentWidget(), QComboBox | QAbstractSpinBox | QAbstractItemView | QTabBar
    ):
        return False
    if widget.focusPolicy() == Qt.FocusPolicy.NoFocus and not isinstance(widget, QAbstractButton):
        return False
    if (
        widget.focusProxy()
        or isinstance(widget, QTabBar | QLabel)
        or widget.objectName().startswith("qt_")
    ):
        return False
    # A combo box with no name of its own gives its current text.
    name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    if isinstance(widget, QComboBox):
        labels = widget.window().findChildren(QLabel)
        name = widget.accessibleName() or next(
            (w.text() for w in labels if w.buddy() is widget), ""
        )
    return not any(map(str.isalpha, name))


def every_view(editor):
    """Shows each panel and each of its pages in turn."""
    window = editor.window
    for name in (None, "classroom panel", "analysis panel", "data panel"):
        if name:
            window.commands[name].trigger()
        editor.settle()
        for tabs in window.findChildren(QTabWidget):
            for number in range(tabs.count() if tabs.isVisible() else 0):
                tabs.setCurrentIndex(number)
                editor.settle()
                yield


def test_every_control_has_a_name_and_no_key_does_two_things(editor):
    editor.open("asia")
    window, unnamed, clashing = editor.window, set(), {}
    unseen = {dock.objectName() for dock in window.findChildren(QDockWidget)}
    for _ in every_view(editor):
        widgets = window.findChildren(QWidget)
        unnamed |= {place_of(w) for w in widgets if w.window() is window and is_unnamed(w)}
        shown = [widget for widget in widgets if widget.isVisible()]
        texts = [action.text() for action in window.menuBar().actions()]
        texts += [w.text() for w in shown if isinstance(w, QAbstractButton)]
        texts += [w.text() for w in shown if isinstance(w, QLabel) and w.buddy()]
        texts += [w.tabText(n) for w in shown if isinstance(w, QTabBar) for n in range(w.count())]
        keys = [(f"Alt+{mnemonic(text).upper()}", text) for text in texts if mnemonic(text)]
        keys += [
            (k.toString(), a.text()) for a in window.findChildren(QAction) for k in a.shortcuts()
        ]
        keys += [
            (shortcut.key().toString(), place_of(shortcut.parent()))
            for shortcut in window.findChildren(QShortcut)
            if shortcut.isEnabled() and shortcut.parent().isVisible()
        ]
        clashing |= clashes(keys)
        unseen -= {dock.objectName() for dock in shown if isinstance(dock, QDockWidget)}
    assert not unseen
    assert not [*unnamed, *clashing.items()]


def test_every_command_is_in_a_menu_that_fits_and_has_no_clashing_mnemonics(editor):
    editor.open("asia")
    window = editor.window
    for part in ("card", "arrow", "note", "group", "link"):
        editor.canvas.menu_requested.emit(Hit(**{part: True}), QPoint())
    listed = {entry.action for entry in entries_of(window.menuBar())}
    assert [name for name, action in window.commands.items() if action not in listed] == []
    menus = window.findChildren(QMenu)
    assert [menu.title() for menu in menus if menu.sizeHint().height() > SCREEN_HEIGHT - 130] == []
    assert not clashes(
        (mnemonic(a.text()) and (menu.title(), id(menu), mnemonic(a.text())), a.text())
        for menu in menus
        for a in menu.actions()
    )
