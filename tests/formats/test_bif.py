from pathlib import Path

import pytest

import bnstudio
from bnstudio import FileError, Notice

LABELLED = """network unknown { }
variable A { type discrete [ 2 ] { <5, >=5 }; }
variable B { type discrete [ 3 ] { [0_5], very high, x/y }; }
variable C { type discrete [ 2 ] { on, off }; }
probability ( A ) { table 0.25, 0.75; }
probability ( B ) { table 0.2, 0.3, 0.5; }
probability ( C | A, B ) {
  (>=5, [0_5]) 0.4, 0.6;
  (<5, [0_5]) 0.1, 0.9;
  (<5,very high) 0.2 0.8;
  ( <5, x/y ) 3e-1, 0.7;
  (>=5, very high) 0.5, 0.5;
  (>=5, x/y) 0.6, 0.4;
}
"""
JAVABAYES = """// A comment with a "quote
network "Lawn // not a comment" { property "a; b"; }
variable "A" { /* two
  values */ type discrete[2] { "<5" ">=5" }; property "position = (73, 165)" ; }
variable "B" { type discrete[3] { "[0_5]" "very high" "x/y" }; }
variable "C" { type discrete[2] { "on" "off" }; }
probability ( "C" "A" "B" ) { table 0.1 0.2 0.3 0.4 0.5 0.6 0.9 0.8 0.7 0.6 0.5 0.4; }
probability ( "A" ) { default 0.25 0.75; }
probability ( "B" ) { table 0.2 0.3 0.5; }
"""


def opened(text):
    Path("net.bif").write_bytes(text.encode())
    return bnstudio.load_project("net.bif")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_both_dialects_give_the_same_tables(line_end):
    labelled, quoted = (opened(text.replace("\n", line_end)) for text in (LABELLED, JAVABAYES))
    assert labelled.network.table("C")[..., 0].tolist() == [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]
    assert labelled.network.nodes == quoted.network.nodes
    assert quoted.network.name == "Lawn // not a comment"
    assert quoted.diagram.positions == {"A": (73, 165)}


def test_a_default_fills_only_the_rows_not_given():
    text = LABELLED.replace("(>=5, x/y) 0.6, 0.4;", "default 1, 0;")
    assert opened(text).network.table("C")[1, :, 0].tolist() == [0.4, 0.5, 1]


def test_repairs_are_reported_and_worse_rows_become_problems():
    text = LABELLED.replace("0.25, 0.75", "0.33, 0.66").replace("[ 3 ]", "[ 2 ]")
    text = text.replace("probability ( B ) { table 0.2, 0.3, 0.5; }", "")
    text = text.replace("(<5, [0_5]) 0.1, 0.9;", "").replace("0.5, 0.5", "0.5, 0.4")
    with pytest.warns(Notice) as caught:
        network = opened(text).network
    assert [str(notice.message) for notice in caught] == [
        'net.bif: The count of states was wrong for "B"; the list stands.',
        'net.bif: Rows that missed a sum of 1 by rounding were scaled, in "A".',
        'net.bif: The file has no table for "B": not filled in.',
        'net.bif: The file has no numbers for some rows of "C": not filled in.',
        'net.bif: Rows that do not sum to 1 are left as problems to fix, in "C".',
    ]
    assert network.table("A") == pytest.approx([1 / 3, 2 / 3])
    assert network.sheet("C").filled.tolist() == [False, True, True, True, True, True]
    assert [(problem.node, problem.row) for problem in bnstudio.problems(network)] == [
        ("C", 4),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.4, 0.6", "0.4, O.6", 'line 8: expected a number, but found "O.6"'),
        ("0.4, 0.6", "0.4, 0.3, 0.3", "line 8: .*expected 2 numbers here, but found 3"),
        ("0.4, 0.6", "1.4, -0.4", 'line 7: Row 4 of the table of "C" holds -0.4'),
        ("(>=5, x/y)", "(>=5, x/z)", 'line 13: .*"x/z", which is not a state of "B"'),
        ("(>=5, x/y)", "(<5, x/y)", "line 13: .*given twice"),
        ("(>=5, x/y)", "(x/y)", "line 13: .*2 parents, but this row names 1"),
        ("C | A, B", "C | A, D", 'line 7: .*parent "D"'),
        ("probability ( B )", "probability ( b )", 'line 6: .*Did you mean "B"'),
        ("probability ( B )", "probability ( A )", "line 6: .*two probability blocks"),
        ("probability ( B )", "/* probability ( B )", "line 6: this comment never ends"),
        ("variable C", "variable A", 'line 4: Two variables are named "A"'),
        ("( A ) { table 0.25, 0.75;", "( A | C ) { default 1 0;", "cycle"),
        ("0.6, 0.4;\n}\n", "0.6, 0.4;\n", "line 13: .*cut off"),
        ("type discrete [ 2 ] { on", "type continuous { on", 'line 4: expected "type discrete'),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(FileError, match=f"^net.bif.*{message}"):
        opened(LABELLED.replace(old, new))


def test_a_table_too_large_is_refused_before_it_is_built():
    variables = "".join(f"variable V{n} {{ type discrete [2] {{a, b}}; }}\n" for n in range(50))
    parents = ", ".join(f"V{n}" for n in range(1, 50))
    with pytest.raises(FileError, match='line 51: The table of "V0" is too large'):
        opened(f"{variables}probability (V0 | {parents}) {{ default 0.5 0.5; }}")


def test_properties_give_labels_findings_and_descriptions():
    properties = 'property label = "Sea"; property "observed off"; property unit = m; }'
    project = opened(LABELLED.replace("off }; }", f"off }}; {properties}"))
    node = project.network.node("C")
    assert (node.label, node.description, project.evidence) == ("Sea", "unit: m", {"C": "off"})


def test_a_continuous_variable_is_left_out_by_name():
    with pytest.warns(Notice, match='Left out "X": BN Studio has no continuous node'):
        assert "X" not in opened(LABELLED + "variable X { type continuous; }").network


def test_states_that_are_intervals():
    text = LABELLED.replace("<5", "[0, 5)").replace(">=5", "(5,9]").replace("[0_5]", "(0, 1]")
    network = opened(text).network
    assert network.states("A") == ("[0, 5)", "(5,9]")
    assert network.table("C")[..., 0].tolist() == [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]
