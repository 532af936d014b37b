import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from bnstudio.gui.files import recovery
from bnstudio.gui.shell.theme import Theme
from bnstudio.gui.window import MainWindow
from tests.gui.driver import Driver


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

    def make():
        window = MainWindow(theme)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(window, qtbot)

    yield make
    for window in MainWindow.all():
        window.files.may_discard = lambda: True
        window.close()
    theme.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()


@pytest.fixture
def editor(new_editor):
    return new_editor()
