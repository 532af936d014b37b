from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QLabel, QListWidget, QPlainTextEdit, QPushButton

import bnstudio
from bnstudio import licences
from bnstudio.gui.app import FinderRequests


def test_about_gives_the_versions_and_leads_to_the_licences(editor):
    editor.window.commands["about"].trigger()
    box = QApplication.activeModalWidget()
    shown = "\n".join(label.text() for label in box.findChildren(QLabel))
    for version in (f"BN Studio {bnstudio.__version__}", f"numpy {np.__version__}", qVersion()):
        assert version in shown
    editor.push(next(b for b in box.findChildren(QPushButton) if "Licences" in b.text()))
    titles = box.findChild(QListWidget)
    titles.setCurrentItem(titles.findItems("numpy", Qt.MatchFlag.MatchExactly)[0])
    assert "NumPy Developers" in box.findChild(QPlainTextEdit).toPlainText()
    titles.window().reject()
    box.reject()


def test_an_installer_shows_the_licences_that_it_gathered(tmp_path, monkeypatch):
    (tmp_path / "Qt (LGPL).txt").write_text("© Qt", encoding="utf-8")
    monkeypatch.setattr(licences, "bundled", lambda _: tmp_path)
    assert licences.licences() == {"Qt (LGPL)": "© Qt"}


def test_files_from_the_finder_fill_the_blank_window_and_then_new_ones(editor, qtbot):
    window = editor.window
    requests = FinderRequests(window, window.theme)
    for name in ("asia", "burglary"):
        path = Path(f"{name}.bnjson").absolute()
        bnstudio.save(bnstudio.example(name), path)
        assert requests.eventFilter(window, QFileOpenEvent(QUrl.fromLocalFile(path)))
    qtbot.waitUntil(lambda: not any(each.busy for each in window.all()))
    assert [w.document.source.title for w in window.all()] == ["asia.bnjson", "burglary.bnjson"]
