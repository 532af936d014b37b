import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication, QMessageBox

import bnstudio
from bnstudio import Network, Node
from bnstudio.gui import app
from bnstudio.gui.files import files
from bnstudio.gui.files.files import recent_files
from tests.gui.driver import PATIENCE
from tests.support import ROOT

BIF = "variable A { type discrete [2] {x, y}; } probability (A) { table 0.3 0.7; }"


def add(editor, name, enter="\n"):
    editor.double_click(QPoint(110, 60))
    editor.type(name + enter)


def messages(editor):
    return [box.text() for box in editor.window.findChildren(QMessageBox) if box.isVisible()]


def test_an_empty_file_shows_a_bare_canvas_and_saves_in_place(editor):
    editor.open(Network())
    assert not editor.window.welcome.visible
    assert editor.window.windowTitle().startswith("opened.bnjson")
    add(editor, "Half typed", enter="")
    editor.press("Ctrl+S")
    assert bnstudio.load("opened.bnjson").variables == ("Half typed",)
    assert recent_files() == [Path("opened.bnjson").absolute()]


def test_a_half_typed_row_survives_saving_and_reopening(editor, new_editor):
    editor.open(Network([Node("A", [*"xyz"], table=[0.2, 0.3, 0.5])]))
    editor.click_cell(0, 0)
    editor.type("0.1")
    editor.press("Ctrl+S")
    other = new_editor()
    other.open(Path("opened.bnjson"))
    assert other.rows("A") == [[0.1, 0.3, 0.5]]
    assert 'Row 1 of "A" sums to 0.9' in other.banner("inference").message.text()


def test_a_dropped_file_opens_and_an_import_is_never_saved_over(editor):
    Path("theirs.bif").write_text(BIF)
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(Path("theirs.bif").absolute())])
    editor.drop(content, QPoint(50, 50))
    editor.settle()
    assert editor.bars("A") == pytest.approx([0.3, 0.7])
    editor.on_next_dialog(lambda dialog: dialog.accept())
    editor.press("Ctrl+S")
    assert Path("theirs.bif").read_text() == BIF
    assert bnstudio.load("theirs.bnjson") == editor.document.network


def test_a_slow_save_outlasts_the_dialog_that_chose_its_file(editor, monkeypatch):
    editor.open("asia")
    go_on, content = threading.Event(), files.file_content
    monkeypatch.setattr(
        files, "file_content", lambda *given: go_on.wait(PATIENCE) and content(*given)
    )

    def sit_out(box):
        go_on.set()
        editor.qtbot.waitUntil(box.isHidden)

    editor.choose_file("slow.bnjson")
    editor.on_next_dialog(sit_out, waiting_box=True)
    editor.press("Ctrl+S")
    assert bnstudio.load("slow.bnjson") == editor.document.network


def test_a_bad_file_is_explained_and_the_work_is_kept(editor):
    add(editor, "Mine")
    Path("bad.bif").write_text(BIF[:-9])
    editor.open(Path("bad.bif"))
    assert messages(editor)[0].startswith("bad.bif, line 1: ")
    assert editor.document.network.variables == ("Mine",)


@pytest.mark.parametrize(
    ("answer", "closed", "saved"), [("Cancel", False, 0), ("Discard", True, 0), ("Save", True, 1)]
)
def test_closing_asks_about_unsaved_work(editor, answer, closed, saved):
    editor.open(Network())
    add(editor, "A")
    editor.answer_next(answer)
    assert editor.window.close() == closed
    assert len(bnstudio.load("opened.bnjson")) == saved


@pytest.mark.parametrize(("answer", "kept"), [("Cancel", "Theirs"), ("Save", "Mine")])
def test_saving_asks_if_the_file_has_changed_on_disk(editor, answer, kept):
    editor.open(Network())
    add(editor, "Mine")
    bnstudio.save(Network([Node("Theirs", ["a"])]), "opened.bnjson", replace=True)
    os.utime("opened.bnjson", (1e9, 1e9))
    editor.answer_next(answer)
    editor.press("Ctrl+S")
    assert bnstudio.load("opened.bnjson").variables == (kept,)


def test_a_failed_save_keeps_the_window_open_and_modified(editor, monkeypatch):
    editor.open(Network())
    add(editor, "A")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    editor.answer_next("Save")
    assert not editor.window.close()
    assert "No space left" in messages(editor)[0]
    assert editor.window.isWindowModified()


@pytest.mark.parametrize("held", ["NoModifier", "ShiftModifier", "ControlModifier"])
def test_evidence_in_ones_own_file_is_unsaved_work(editor, qtbot, monkeypatch, held):
    """A finding, a likelihood and an intervention."""
    editor.open(bnstudio.example("asia"))
    editor.click(editor.state("xray", "yes"), Qt.KeyboardModifier[held])
    entered = editor.document.project.conditions
    qtbot.waitUntil(lambda: any(Path().glob("recovery/*.bnjson")))
    assert bnstudio.load_project(next(Path().glob("recovery/*.bnjson"))).conditions == entered

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", lambda _: Path("no such disk").stat())
        assert not editor.window.files.save()
    editor.window.findChild(QMessageBox).accept()
    editor.answer_next("Save")
    assert editor.window.close()
    assert bnstudio.load_project("opened.bnjson").conditions == entered


def test_evidence_that_is_retracted_or_tried_on_an_example_is_no_unsaved_work(editor):
    editor.open(bnstudio.example("asia"))
    for modified in (True, False):
        editor.click(editor.state("xray", "yes"))
        assert editor.window.isWindowModified() == modified
    editor.open("asia")
    editor.click(editor.state("xray", "yes"))
    assert editor.document.project.conditions
    assert editor.window.close()


CRASHING = """
import sys, pathlib
from bnstudio.gui import app
from bnstudio.gui.editing import editing
from bnstudio.gui.files import recovery
recovery.recovery_folder = lambda: pathlib.Path("recovery").absolute()
recovery._MILLISECONDS_BEFORE_COPY = 10
application = app.start_application()
window = app.MainWindow(app.Theme())
window.files.save_to(pathlib.Path("mine.bnjson").absolute())
editing.add_node(window.document, (1, 2))
application.exec()
"""


def test_after_a_kill_the_work_is_offered_back(editor):
    variables = os.environ | {"PYTHONPATH": str(ROOT), "XDG_CONFIG_HOME": str(Path.cwd())}
    with subprocess.Popen([sys.executable, "-c", CRASHING], env=variables) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not list(Path().glob("recovery/*.bnjson")) and time.monotonic() < deadline:
                time.sleep(0.02)
            editor.window.files.offer_recovery()
            assert editor.banner("recovery") is None, "its window is still running"
        finally:
            process.kill()
    editor.window.files.offer_recovery()
    assert "mine.bnjson" in editor.banner("recovery").message.text()
    editor.push(editor.banner("recovery").buttons["Restore"])
    editor.settle()
    assert editor.document.project.diagram.positions == {"Node 1": (1, 2)}
    assert editor.window.isWindowModified()
    editor.press("Ctrl+S")
    assert bnstudio.load("mine.bnjson").variables == ("Node 1",)
    assert not list(Path("recovery").iterdir())


def test_an_unexpected_exception_shows_a_message_and_keeps_the_document(editor, monkeypatch, qtbot):
    editor.open("asia")
    before = editor.document.project
    monkeypatch.setattr(sys, "excepthook", app.report_exception)
    monkeypatch.setattr("bnstudio.edits.excerpt", lambda *_: 1 / 0)
    editor.press("Ctrl+D")
    qtbot.waitUntil(lambda: bool(messages(editor)))
    QApplication.processEvents()
    assert len(messages(editor)) == 1
    assert "ZeroDivisionError" in messages(editor)[0]
    assert editor.document.project is before
