import json
import math
from dataclasses import replace

import numpy as np
import pytest

import bnstudio
from bnstudio import Conditions, InvalidNetwork, Network, Node, Project, UnfinishedRow
from bnstudio.cli import main
from bnstudio.model.moments import moments
from tests.noisy import noisy_network, weighted_joint
from tests.support import binary, random_network, structure


def joint(network):
    return weighted_joint(network, Conditions())


def any_network(seed):
    return noisy_network(seed) if seed % 4 == 0 else random_network(seed)


@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
def test_reversal_keeps_the_joint_or_is_refused_for_a_cycle():
    turned = refused = 0
    for network in map(any_network, range(80)):
        for parent, child in network.dag.arrows:
            below = network.dag.with_descendants(set(network.children(parent)) - {child})
            if child in below:
                refused += 1
                with pytest.raises(InvalidNetwork, match="would close a cycle"):
                    bnstudio.reverse_arrow(network, parent, child)
                continue
            turned += 1
            after = bnstudio.reverse_arrow(network, parent, child)
            assert child in after.parents(parent)
            assert not list(bnstudio.problems(after))
            np.testing.assert_allclose(joint(after), joint(network), rtol=1e-12, atol=0)
    assert min(turned, refused) > 50


@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
def test_absorbing_any_nodes_leaves_the_joint_of_the_rest():
    for seed in range(150):
        network, chance = any_network(seed), np.random.default_rng(seed)
        gone = chance.permutation(len(network))[: min(len(network) - 1, 1 + seed % 3)].tolist()
        if gone:
            after = bnstudio.absorb(network, *(network.variables[at] for at in gone))
            expected = joint(network).sum(axis=tuple(gone))
            np.testing.assert_allclose(joint(after), expected, rtol=1e-12, atol=0)


def test_reversing_a_test_gives_its_predictive_value():
    network = Network([binary("Ill", [], 0.01), binary("Test", ["Ill"], 0.9, 0.05)])
    after = bnstudio.reverse_arrow(network, "Ill", "Test")
    assert after.table("Test")[0] == pytest.approx(0.009 + 0.0495)
    assert after.table("Ill")[0, 0] == pytest.approx(0.009 / 0.0585)


def test_a_bare_structure_stays_bare_and_doubtful_numbers_are_not_mixed_in():
    after = bnstudio.absorb(structure("AX BX XC"), "X")
    assert (after.parents("C"), after.node("C").filled_in) == (("A", "B"), False)
    half = structure("AB").with_nodes(Node("A", ["0", "1"], table=[0.2, 0.8]))
    with pytest.raises(InvalidNetwork, match='fill in "B" first'):
        bnstudio.reverse_arrow(half, "A", "B")
    wrong = half.with_nodes(Node("B", ["0", "1"], ["A"], [[0.5, 0.5], [0.5, 0.4]]))
    with pytest.raises(UnfinishedRow, match=r'Row 2 \(A=1\) of "B"'):
        bnstudio.absorb(wrong, "A")
    with pytest.raises(InvalidNetwork, match="It runs the other way"):
        bnstudio.reverse_arrow(half, "B", "A")


def test_absorbing_a_hub_is_refused_and_a_dropped_finding_is_noticed():
    hub = Network(
        [binary("Hub", [], 0.5), *(binary(f"C{n}", ["Hub"], 0.9, 0.2) for n in range(40))]
    )
    with pytest.raises(InvalidNetwork, match="so large a table cannot be held"):
        bnstudio.absorb(hub, "Hub")
    with pytest.warns(bnstudio.Notice, match="Retracted: C1=true"):
        after = bnstudio.absorb(Project(hub, evidence={"C1": "true", "C2": "true"}), "C1")
    assert after.evidence == {"C2": "true"}


def test_the_command_edits_in_the_order_given(capsys):
    chain = Network(
        [binary("A", [], 0.3), binary("X, too", ["A"], 0.9, 0.2), binary("B", ["X, too"], 1, 0.4)]
    )
    bnstudio.save(chain, "in.bnjson")
    steps = ["--absorb", "X, too", "--reverse", "a,b"]
    assert main(["edit", "in.bnjson", *steps, "-o", "out.bif", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["added"] == [["B", "A"]]
    np.testing.assert_allclose(joint(bnstudio.load("out.bif")), joint(chain).sum(axis=1))
    assert main(["edit", "in.bnjson", "--reverse", "A", "-o", "no.bif"]) == 1
    assert "a parent and its child" in capsys.readouterr().err


def numeric(*spans):
    return Node("X", map(str, spans), intervals={str(span): span for span in spans})


def test_moments_agree_with_known_distributions():
    die = moments(numeric(*((n, n) for n in range(1, 7))), [1 / 6] * 6)
    assert die == (pytest.approx(3.5), pytest.approx(math.sqrt(35 / 12)))
    uniform = moments(numeric((1e9, 1e9 + 1), (1e9 + 1, 1e9 + 4)), [0.25, 0.75])
    assert uniform[:2] == (1e9 + 2, pytest.approx(4 / math.sqrt(12)))
    assert moments(numeric((0.1, 0.1), (7, 7)), [1 - 1e-16, 0]).text() == "mean 0.1 · sd 0"


def test_an_open_interval_gives_no_mean_until_it_has_its_own():
    node = numeric((-math.inf, 1), (1, 100), (100, math.inf))
    assert moments(node, [0.9, 0.09, 0.01]) is None
    assert moments(node, [0, 1, 0]).mean == 50.5
    valued = replace(node, state_moments={node.states[0]: (0.5, 0), node.states[2]: (200, 0)})
    assert moments(valued, [0.9, 0.09, 0.01]).mean == pytest.approx(0.45 + 4.545 + 2)
    assert moments(numeric((-math.inf, 0), (0, math.inf)), [0.5, 0.5]) is None
    assert moments(Node("X", ["a", "b"], intervals={"a": (0, 1)}), [1, 0]) is None
