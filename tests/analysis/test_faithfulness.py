"""Analyses keep each node's kind, and give no number that they cannot stand behind."""

import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.model.definitions.interpolated import Influence, Interpolated

NO_YES = "no", "yes"


def with_sensors(prior):
    sensors = [Node(f"S{n}", NO_YES, ["A"], [[0.99, 0.01], [0.01, 0.99]]) for n in range(160)]
    target = Node("T", NO_YES, ["A"], [[0.5, 0.5], [0.7, 0.3]])
    network = Network([Node("A", NO_YES, table=[1 - prior, prior]), target, *sensors])
    return network, {sensor.name: "yes" for sensor in sensors}


def test_leaving_out_a_finding_that_overrode_overwhelming_evidence():
    network, seen = with_sensors(0.5)
    first = bnstudio.why(network, "P(T=yes)", seen | {"A": "no"}).effects[0]
    assert (first.variable, first.without) == ("A", pytest.approx(0.3))


def test_varying_a_zero_against_overwhelming_evidence():
    network, seen = with_sensors(0)
    with pytest.warns(bnstudio.Notice, match="too large to hold"):
        found = bnstudio.sensitivity(network, {"T": "yes"}, seen)
    [swing] = [swing for swing in found.swings(None) if swing.parameter.node == "A"]
    assert (swing.at_lowest, swing.at_highest) == pytest.approx((0.5, 0.3))
    assert {change.node for change in found.reach(0.4)} == {"T"}


def interpolated(blend):
    causes = [Node(name, NO_YES, table=[0.6, 0.4]) for name in "AB"]
    influences = Influence(3, 2, (0, 1)), Influence(1, 2, (1, 0))
    definition = Interpolated([[0.1, 0.9], [0.8, 0.2]], influences, blend)
    return Network([*causes, Node("E", NO_YES, ["A", "B"], definition=definition)])


def test_the_ends_of_an_interpolation_are_its_parameters():
    network = interpolated("mix")
    found = bnstudio.sensitivity(network, {"E": "yes"})
    score = 0.75 * 0.4 + 0.25 * 0.6
    derivatives = {parameter.name: parameter.derivative for parameter in found.parameters}
    assert derivatives["P(E=yes | best)"] == pytest.approx(score)
    assert derivatives["P(E=yes | worst)"] == pytest.approx(1 - score)
    changes = found.reach(0.55)
    assert "E" in {change.node for change in changes}
    for change in changes:
        changed = change.applied_to(network)
        assert type(changed.node("E").definition) is Interpolated
        assert bnstudio.probability(changed, {"E": "yes"}) == pytest.approx(0.55)


@pytest.mark.parametrize(
    "network",
    [
        interpolated("log"),
        interpolated("mix").with_nodes(
            Node("E", NO_YES, ["A"], [[1, 0], [0, 1]], deterministic=True)
        ),
    ],
)
def test_a_node_that_cannot_be_varied_is_left_out_by_name(network):
    with pytest.warns(bnstudio.Notice, match='leaves out "E"'):
        found = bnstudio.sensitivity(network, {"E": "yes"})
    assert {parameter.node for parameter in found.parameters} == {"A", "B"}


@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
def test_applying_a_change_fills_in_only_its_own_row():
    network = Network([Node("A", NO_YES, table=[0.5, 0.5]), Node("B", NO_YES, ["A"])])
    change = next(p for p in bnstudio.sensitivity(network, {"B": "yes"}).reach(0.6) if p.row == 1)
    assert change.applied_to(network).sheet("B").filled.tolist() == [False, True]
