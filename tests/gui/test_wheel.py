"""The wheel scrolls, and changes no control that it passes over."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDoubleSpinBox, QSlider, QSpinBox, QTabBar

from bnstudio.gui.shell.preloading import preload
from bnstudio.gui.widgets.dialogs import scrolling
from tests.gui.driver import PLAIN


def turn_wheel(widget, notches):
    middle = QPointF(widget.rect().center())
    details = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN
    event = QWheelEvent(
        middle, widget.mapToGlobal(middle), *details, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(widget, event)


@pytest.mark.parametrize("panel", ["analysis", "data", "classroom"])
def test_no_box_or_tab_bar_of_the_window_follows_the_wheel(editor, panel):
    editor.open("smoking")
    editor.window.commands[f"{panel} panel"].trigger()
    editor.settle()
    before = editor.document.project
    controls = editor.window.findChildren(QComboBox) + editor.window.findChildren(QTabBar)
    controls = [each for each in controls if each.isVisible()]
    assert len(controls) > 2
    for control in controls:
        at = control.currentIndex()
        for notches in (-1, 1):
            turn_wheel(control, notches)
            assert control.currentIndex() == at
    assert editor.document.project is before


@pytest.mark.parametrize("kind", [QSpinBox, QDoubleSpinBox, QSlider])
def test_the_wheel_over_a_number_scrolls_the_form(editor, qtbot, kind):
    boxes = [kind(value=5) for _ in range(40)]
    area = scrolling([[box] for box in boxes])
    qtbot.addWidget(area)
    with qtbot.waitExposed(area):
        area.show()
    middle = boxes[1].mapTo(area, boxes[1].rect().center())
    QTest.wheelEvent(area.windowHandle(), QPointF(middle), QPoint(0, -120))
    assert (boxes[1].value(), boxes[1].hasFocus()) == (5, False)
    assert area.verticalScrollBar().value() > 0


def test_preloading_guards_the_controls_that_are_showing_already(editor, qtbot, qapp):
    qapp.setStyle("Fusion")
    box = QSpinBox(editor.window, value=5)
    box.show()
    turn_wheel(box, 1)
    assert box.value() == 6
    timer = preload(box)
    qtbot.waitUntil(lambda: not timer.isActive())
    turn_wheel(box, 1)
    assert box.value() == 6
