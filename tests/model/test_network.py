import pickle
import subprocess
import sys

import numpy as np
import pytest

import bnstudio
from bnstudio import InvalidNetwork, Network, Node
from tests.support import ROOT

AB = ("a", "b")


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([("A", AB, ["C"]), ("B", AB, ["A"]), ("C", AB, ["B"])], 'cycle: "A" → "B" → "C" → "A"'),
        ([("A", AB, ["A"])], 'cycle: "A" → "A"'),
        ([("Rain", AB), ("Wet", AB, ["rain"])], '"Wet" has the parent "rain".*Did you mean "Rain"'),
        ([("A", AB), ("A", AB)], 'Two nodes are named "A"'),
        ([("A", ["a", "a"])], 'lists the state "a" twice'),
        ([("A", AB), ("B", AB, ["A", "A"])], 'lists the parent "A" twice'),
        ([("A", [])], "no states"),
        ([("", AB)], "not empty"),
        ([("A", [0, 1])], "must be text"),
        ([("A", "ab")], "must be a list"),
        ([("A", AB), ("B", AB, ["A"], [[0.5, 0.5]])], '"B" has the wrong shape: it needs 2 rows'),
        ([("A", AB, [], [0.2, 0.3, 0.5])], "rows of 2 numbers"),
        ([("A", AB, [], [[1, 0], [1]])], "all of one length"),
        ([("A", AB, [], [])], "it is empty"),
        ([("A", AB, [], [1.5, -0.5])], 'Row 1 of the table of "A" holds -0.5.*negative'),
        ([("A", AB, [], [np.nan, 1])], "holds nan"),
        ([("A", AB, [], [np.inf, 1])], "holds inf"),
        (
            [*((f"P{n}", AB) for n in range(40)), ("Big", AB, [f"P{n}" for n in range(40)])],
            '"Big" is too large to hold',
        ),
    ],
)
def test_a_faulty_network_gets_a_message_that_names_the_cause(nodes, message):
    with pytest.raises(InvalidNetwork, match=message):
        Network(Node(*arguments) for arguments in nodes)


def test_a_table_has_its_parents_axes_and_then_its_own():
    rows = [[n / 10, 1 - n / 10] for n in range(6)]
    network = Network([Node("C", AB, ["A", "B"], rows), Node("A", AB), Node("B", ["x", "y", "z"])])
    assert network.variables == ("C", "A", "B")
    assert network.table("C").shape == (2, 3, 2)
    assert network.table("C")[1, 0, 0] == 0.3
    assert network.sheet("C").labels[3] == ("b", "x")
    assert network.table("B").tolist() == [1 / 3] * 3


def test_tables_are_copied_and_frozen():
    numbers = np.array([0.25, 0.75])
    network = Network([Node("A", AB, table=numbers)])
    numbers[0] = 9
    for copy in (network, pickle.loads(pickle.dumps(network))):
        assert copy.table("A").tolist() == [0.25, 0.75]
        with pytest.raises(ValueError, match="read-only"):
            copy.table("A")[0] = 1
        with pytest.raises(ValueError, match="WRITEABLE"):
            copy.table("A").setflags(write=True)


def test_projects_engines_answers_and_errors_can_be_pickled():
    network = bnstudio.example("asia")
    project = bnstudio.Project(network, bnstudio.Diagram({"tub": (1, 2)}), {"xray": "yes"})
    engine = bnstudio.Engine(network)
    beliefs = engine.posteriors(project.evidence)
    error = bnstudio.UnfinishedRow("message", "tub", 1)
    copies = pickle.loads(pickle.dumps((project, engine, beliefs, error)))
    assert copies[0] == project
    assert copies[1].posteriors(project.evidence) == copies[2] == beliefs
    assert (str(copies[3]), copies[3].node, copies[3].row) == ("message", "tub", 1)


@pytest.mark.parametrize(
    ("first", "good"), [(0.5000009, True), (0.499999, True), (0.500002, False)]
)
def test_a_row_within_a_millionth_is_kept_as_given_and_scaled_for_inference(first, good):
    network = Network([Node("A", AB, table=[first, 0.5])])
    assert network.table("A")[0] == first
    assert bool(list(bnstudio.problems(network))) != good
    if good:
        assert bnstudio.ask(network, "A")["a"] == pytest.approx(first / (first + 0.5), abs=1e-15)


def test_importing_loads_no_qt():
    code = (
        "import sys, bnstudio.cli, bnstudio; bnstudio.__all__; print([m for m in "
        "sys.modules if 'Qt' in m "
        "or 'PySide' in m])"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "[]"
    )
