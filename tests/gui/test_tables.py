import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QWidget

from bnstudio import Network, Node
from tests.noisy import many_causes


@pytest.fixture
def levels(editor):
    rows = [[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]]
    editor.open(
        Network([Node("P", ["p", "q"], table=[0.5, 0.5]), Node("C", [*"xyz"], ["P"], rows)])
    )
    editor.click_cell(0, 0)
    return editor


def test_tab_runs_through_the_numbers_and_wraps(levels):
    levels.type("0.1\t20%\t7/10\t0,5\t.25\t.25\t")
    assert levels.rows("C") == [[0.1, 0.2, 0.7], [0.5, 0.25, 0.25]]


def test_enter_returns_to_where_the_tabs_began_and_control_d_fills_down(levels):
    levels.type("0.1\t0.2\t0.7\n0.4\n")
    assert levels.rows("C") == [[0.1, 0.2, 0.7], [0.4, 0.3, 0.1]]
    levels.press("Ctrl+A", "Ctrl+D")
    assert levels.rows("C") == [[0.1, 0.2, 0.7]] * 2


def test_counts_in_a_two_state_row_are_kept_to_be_scaled(editor):
    editor.open(Network([Node("A", ["x", "y"])]))
    editor.click_cell(0, 0)
    editor.type("3\t1\n")
    editor.push(editor.table.scale_button)
    assert editor.rows("A") == [[0.75, 0.25]]


def test_buttons_and_commands_first_enter_what_is_being_typed(levels):
    levels.type("0.33")
    for name in ("foo", "bar"):
        levels.push(levels.table.states.add_button)
        levels.type(name)
    levels.window.commands["add node"].trigger()
    assert levels.document.network.states("C") == (*"xyz", "foo", "bar")
    assert levels.rows("C")[0][0] == 0.33


def test_an_unfinished_row_is_marked_and_leads_back_to_itself(levels):
    levels.click_cell(1, 0)
    levels.type("0.2\n")
    assert levels.bars("C") is None
    assert levels.table.view.table.index(1, 4).data() == "0.6 ≠ 1"
    assert levels.window.problems.item(0).text() == 'Row 2 (P=q) of "C" sums to 0.6, not 1.'
    levels.click(levels.title("P"))
    levels.push(levels.banner("inference").buttons["Go to Row"])
    assert (levels.document.current, levels.table.view.currentIndex().row()) == ("C", 1)

    levels.settle()
    levels.push(levels.table.scale_button)
    assert levels.rows("C")[1] == pytest.approx([1 / 3, 1 / 2, 1 / 6])
    levels.press("Ctrl+Z", "Right", "Right", "=")
    assert levels.rows("C")[1] == [0.2, 0.3, 0.5]
    assert levels.bars("C") == pytest.approx([0.2, 0.3, 0.5])


def test_text_that_is_no_number_stays_open_to_be_corrected(levels):
    levels.type("0.2x\n")
    assert '"0.2x" is not a probability' in levels.table.note.text()
    levels.press("Backspace")
    levels.type("5\n")
    assert levels.rows("C")[0][0] == 0.25


def test_opening_a_cell_and_leaving_it_changes_nothing(editor):
    editor.open(Network([Node("A", ["x", "y"], table=[0.1234567890123456, 0.8765432109876544])]))
    editor.click_cell(0, 0)
    editor.press("F2")
    assert QApplication.focusWidget().text() == "0.1234567890123456"
    editor.type("\n")
    assert editor.document.history.count() == 0


def test_copy_and_paste_act_on_cells_while_the_table_has_the_focus(levels):
    levels.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "0.2\t0.3\t0.5\n0.6\t0.3\t0.1\n"
    QApplication.clipboard().setText("0,1\t0,1\t0,8\r\n1\t0\t0\r\n")
    levels.press("Ctrl+V")
    assert levels.rows("C") == [[0.1, 0.1, 0.8], [1, 0, 0]]
    levels.click_cell(1, 0)
    levels.press("Del")
    assert levels.rows("C") == [[0.1, 0.1, 0.8], [0, 0, 0]]
    assert levels.document.history.count() == 2


def test_adding_naming_moving_and_removing_a_state(levels):
    states = levels.table.states
    levels.push(states.add_button)
    levels.type("w\n")
    assert (levels.document.network.states("C"), levels.document.history.count()) == ((*"xyzw",), 1)
    levels.push(states.up_button)
    assert levels.document.network.states("C") == (*"xywz",)
    assert levels.rows("C")[0] == [0.2, 0.3, 0, 0.5]
    levels.press("F2")
    levels.type("x\n")
    assert 'state "x" twice' in levels.banner("refusal").message.text()
    levels.press("Del")
    assert levels.rows("C") == [[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]]


def test_reordering_parents_moves_the_rows(editor):
    editor.open("burglary")
    editor.click(editor.title("Alarm"))
    editor.table.lists.setCurrentIndex(1)
    editor.push(editor.table.parents.down_button)
    assert editor.document.network.parents("Alarm") == ("Earthquake", "Burglary")
    assert [row[0] for row in editor.rows("Alarm")] == [0.95, 0.29, 0.94, 0.001]


def test_a_number_being_typed_goes_to_its_own_node_when_another_is_clicked(levels):
    levels.type("0.9")
    levels.click(levels.title("P"))
    assert (levels.rows("C")[0][0], levels.rows("P")) == (0.9, [[0.5, 0.5]])


@pytest.fixture
def family(editor):
    parents = [Node("A", ["yes", "no"]), Node("B", ["low", "medium", "high"])]
    editor.open(Network([*parents, Node("Y", ["false", "true"], ["A", "B"])]))
    editor.click_cell(0, 0)
    return editor


def run(editor, command, act=lambda dialog: None):
    """Open a command's dialog, work it, and press Enter."""

    def attend(dialog):
        act(dialog)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    editor.on_next_dialog(attend)
    editor.window.commands[command].trigger()
    editor.reactivate()


def field(dialog, name):
    return next(each for each in dialog.findChildren(QWidget) if each.accessibleName() == name)


def enter(dialog, name, text):
    field(dialog, name).selectAll()
    QTest.keyClicks(field(dialog, name), text)


def show_only(editor, parent, *states):
    for state in states:
        editor.table.tools.fill_states_menu(menu := QMenu(), parent)
        next(action for action in menu.actions() if action.text() == state).trigger()


def chances(editor):
    return [row[1] for row in editor.rows("Y")]


def test_a_noisy_node_is_typed_as_its_parameters_beside_its_table(family):
    family.pick(family.table.tools.kind, "Noisy-OR")
    family.reactivate()
    assert family.table.note.text() == "No effect yet: A and B"
    family.type("0.8\n\n\n0.5\n90%\n0.1\n")
    assert chances(family) == pytest.approx([0.82, 0.91, 0.982, 0.1, 0.55, 0.91])
    assert family.table.preview.table.index(2, 3).data() == "0.982"
    family.type("2\n")
    assert "add up to 2" in family.banner("refusal").message.text()

    family.table.tools.fill_absent_menu(menu := QMenu())
    menu.actions()[1].trigger()
    assert family.rows("Y")[0] == pytest.approx([0.82, 0.18])
    family.press("Ctrl+Z")
    family.pick(family.table.tools.kind, "Full table")
    assert not family.table.preview.isVisible()
    assert chances(family)[2] == pytest.approx(0.982)


def test_fifty_causes_are_previewed_filtered_and_revealed(editor):
    network, _, links = many_causes(50)
    editor.open(network)
    show_only(editor, "C7", "yes")
    preview = editor.table.preview.table
    assert [preview.index(1, at).data() for at in (0, 1)] == [
        "C7=yes, C49=yes",
        f"{0.99 * (1 - links[7]) * (1 - links[49]):.4f}",
    ]
    editor.document.reveal("Effect", 100, 1)
    assert editor.table.view.currentIndex().data() == "0.01"
    editor.pick(editor.table.tools.kind, "Full table")
    assert "the limit is" in editor.banner("refusal").message.text()
    assert editor.table.tools.kind.currentText() == "Noisy-OR"


def test_outcomes_are_clicked_typed_or_given_by_a_gate(family):
    family.window.commands["make deterministic"].trigger()
    family.type("tft")
    family.click_cell(5, 1)
    assert chances(family) == [1, 0, 1, 0, 0, 1]
    run(family, "OR")
    assert chances(family) == [1, 1, 1, 0, 1, 1]
    run(family, "AND", lambda dialog: field(dialog, "Direction of B").setCurrentText("high"))
    assert chances(family) == [0, 0, 1, 0, 0, 0]
    assert family.document.network.node("Y").deterministic


def test_a_change_of_kind_that_moves_numbers_says_so(levels):
    levels.pick(levels.table.tools.kind, "Deterministic")
    assert "by up to 0.5" in levels.banner("refusal").message.text()
    levels.push(levels.banner("refusal").buttons["Undo"])
    assert levels.rows("C")[0] == [0.2, 0.3, 0.5]


def test_interpolation_is_previewed_and_is_one_step(family):
    def fill(dialog):
        enter(dialog, "The best row: true", "0.9")
        enter(dialog, "The worst row: true", "10%")
        enter(dialog, "Weight of B", "3")
        field(dialog, "Direction of A").setCurrentText("yes → no")
        assert field(dialog, "Preview of the full table").model().index(1, 3).data() == "0.4"

    run(family, "interpolate", fill)
    assert chances(family) == [0.1, 0.4, 0.7, 0.3, 0.6, 0.9]
    assert family.document.history.count() == 1


def test_edits_reach_only_the_rows_that_a_filter_shows(family):
    show_only(family, "B", "high", "low")
    run(family, "fill rows", lambda dialog: enter(dialog, "The row: true", "0.2"))
    family.click_cell(3, 1)
    family.type("0.7\n")
    assert chances(family) == [0.2, 0.5, 0.2, 0.2, 0.5, 0.7]
    QApplication.clipboard().setText("A\tB\tfalse\ttrue\nno\tmedium\t0.6\t0.4\n")
    family.press("Ctrl+V")
    assert chances(family) == [0.2, 0.5, 0.2, 0.2, 0.4, 0.7]
    for row, place, shown in ((5, 3, 4), (4, 4, 6)):
        family.document.reveal("Y", row, 1)
        cell = family.table.view.currentIndex()
        assert (cell.row(), cell.model().rowCount()) == (place, shown)
        assert float(cell.data()) == chances(family)[row]


def test_counts_of_cases_stay_while_numbers_are_typed(levels):
    model = levels.table.view.table
    levels.table.show_row_counts(levels.document.network, {"C": np.array([1200, 2.5])})
    assert [model.index(row, 5).data() for row in (0, 1)] == ["1,200", "2.5"]
    levels.click_cell(1, 0)
    levels.type("0.1\n")
    assert (model.columnCount(), levels.table.view.currentIndex().row()) == (6, 1)


def test_shading_deepens_with_the_value(levels):
    levels.push(levels.table.tools.shade)
    cells = [levels.table.view.table.index(0, at) for at in (1, 2, 3)]
    assert [cell.data(Qt.ItemDataRole.BackgroundRole).alpha() for cell in cells] == [28, 42, 70]


def test_numbers_and_sources_are_typed_in_dialogs(levels):
    run(levels, "state numbers", lambda dialog: enter(dialog, "All at once", "0 5 10 inf"))
    run(levels, "table source", lambda dialog: enter(dialog, "Source", "A survey"))
    node = levels.document.network.node("C")
    assert node.intervals == {"x": (0, 5), "y": (5, 10), "z": (10, math.inf)}
    assert node.table_source == "A survey"


def test_a_workbook_goes_out_and_comes_back_as_one_step(levels):
    for command, name in (("export workbook", "book.xlsx"), ("report", "report.html")):
        levels.choose_file(name)
        levels.window.commands[command].trigger()
        assert levels.banner("export").message.text() == f'Wrote "{name}".'
    before = levels.document.network
    levels.window.commands["forget table"].trigger()
    levels.choose_file("book.xlsx")
    levels.window.commands["read workbook"].trigger()
    levels.settle()
    assert "1 table changed.\n\nC: 2 rows" in levels.window.findChild(QMessageBox).text()
    assert (levels.document.network, levels.document.history.count()) == (before, 2)


def test_enter_in_the_last_row_goes_on_to_the_cell_that_takes_the_remainder(editor):
    editor.open(Network([Node("A", [*"xyz"])]))
    editor.click_cell(0, 0)
    editor.type(".3\t.5\n")
    editor.push(editor.table.remainder_button)
    assert editor.rows("A") == [[0.3, 0.5, 0.2]]


def test_typing_goes_on_beside_the_counts_of_cases(levels):
    levels.table.show_row_counts(levels.document.network, {"C": np.array([7.0, 9.0])})
    levels.click_cell(0, 0)
    levels.type(".3\t.5\t.2\n")
    assert levels.rows("C")[0] == [0.3, 0.5, 0.2]
