import gc
from functools import partial

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from bnstudio.gui.files import files, recovery
from bnstudio.gui.jobs import waiting
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.shell.wheel import WheelSafeStyle
from bnstudio.gui.widgets import dialogs
from bnstudio.gui.window import MainWindow
from tests.gui.driver import PATIENCE, Driver


@pytest.fixture
def qtbot(qtbot):
    for name in ("waitUntil", "waitActive", "waitExposed"):
        setattr(qtbot, name, partial(getattr(qtbot, name), timeout=PATIENCE * 1000))
    return qtbot


@pytest.fixture
def new_editor(qtbot, qapp, tmp_path, monkeypatch):
    """Makes windows whose settings and recovery copies stay in a scratch folder."""
    qapp.setOrganizationName("bnstudio-tests")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings")
    )
    monkeypatch.setattr(recovery, "recovery_folder", lambda: tmp_path / "recovery")
    # As in the application: a collection on a worker thread would destroy widgets there.
    gc.disable()
    theme = Theme()
    qapp.setStyle(WheelSafeStyle("Fusion"))
    sit_out = waiting._sit_out

    def sit_out_and_return_the_focus(*given):
        """Offscreen there is no window manager to do so when the waiting box closes."""
        over, finished = waiting.front_window(), sit_out(*given)
        if over:
            with qtbot.waitActive(over):
                over.activateWindow()
        return finished

    def ask_if_awaited(*given):
        assert Driver.awaited, f"nobody would answer: {given[1]}"
        return dialogs.choose(*given)

    monkeypatch.setattr(files, "choose", ask_if_awaited)
    monkeypatch.setattr(waiting, "_sit_out", sit_out_and_return_the_focus)

    def make():
        window = MainWindow(theme)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, qtbot)

    yield make
    missed = len(Driver.awaited)
    Driver.awaited.clear()
    for window in MainWindow.all():
        window.files.may_discard = window.exports.may_abandon = lambda: True
        window.close()
    # Offscreen, what was copied would be destroyed after Python has ended, which crashes.
    QApplication.clipboard().clear()
    theme.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    assert not missed, "a dialog was awaited, and none came"


@pytest.fixture
def editor(new_editor):
    return new_editor()
