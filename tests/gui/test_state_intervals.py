import pytest

from bnstudio import Conditions, Network, Node, Project
from bnstudio.edits.intervals import rename_state, with_intervals


def numbered(intervals, **more):
    node = Node("A", intervals, table=[0.25, 0.75], intervals=intervals, **more)
    return Project(Network([node, Node("B", ["no", "yes"], ["A"], [[1, 0], [0, 1]])]))


def test_names_labels_evidence_and_scenarios_follow_new_boundaries():
    network = numbered(
        {"0 to 2": (0, 2), "2 to 4": (2, 4)},
        state_labels={"0 to 2": "0–2", "2 to 4": "Deep"},
        state_moments={"0 to 2": (0.5, 0.1)},
    ).network
    finding = Conditions({"A": "0 to 2"})
    project = Project(network, scenarios={"Shallow": finding}).under(finding)
    # The first state takes the name that the second had.
    after = with_intervals(project, "A", {"0 to 2": (2, 4), "2 to 4": (4, 9)})
    node = after.network.node("A")
    assert node.intervals == {"2 to 4": (2, 4), "4 to 9": (4, 9)}
    assert node.state_labels == {"2 to 4": "2 to 4", "4 to 9": "Deep"}
    assert not node.state_moments
    assert after.conditions == after.scenarios["Shallow"] == Conditions({"A": "2 to 4"})
    assert after.network.rows("B").tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ({"low": (0, 1), "high": (1, 2)}, [(0, 5), (5, 9)], ("low", "high")),
        ({"1": (10, 10), "2": (20, 20)}, [(15, 15), (30, 30)], ("1", "2")),
        ({"1": (1, 1), "2": (2, 2)}, [(1, 1), (3, 3)], ("1", "3")),
        ({"0-9": (0, 9), "9+": (9, 99)}, [(4, 4), (5, 5)], ("0-9", "5")),
    ],
)
def test_only_a_name_that_has_become_false_is_changed(old, new, names):
    assert with_intervals(numbered(old), "A", dict(zip(old, new))).network.states("A") == names


@pytest.mark.parametrize(
    ("name", "interval"), [("1 to 2", (1, 2)), ("1", (1, 1)), ("0-2", (0, 2)), ("low", (0, 2))]
)
def test_a_new_name_that_states_other_numbers_brings_them_along(name, interval):
    project = numbered({"0 to 2": (0, 2), "2 to 4": (2, 4)}, state_moments={"0 to 2": (0.5, 0.1)})
    node = rename_state(project, "A", "0 to 2", name).network.node("A")
    assert node.intervals == {name: interval, "2 to 4": (2, 4)}
    assert (name in node.state_moments) == (interval == (0, 2))
