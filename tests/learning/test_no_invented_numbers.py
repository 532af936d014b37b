"""Learning keeps zeros, kinds and gaps: it writes only what the cases or a prior give."""

from dataclasses import replace

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node, Project
from bnstudio.learning.data.nodes_from_columns import recut
from bnstudio.model.cases import Cases
from bnstudio.model.definitions.gate import Gate
from bnstudio.model.definitions.interpolated import Influence, Interpolated
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.definitions.table import Table
from bnstudio.model.moments import moments
from tests.support import TF, binary

pytestmark = pytest.mark.filterwarnings("ignore::bnstudio.Notice")

ROOTS = binary("A", [], 0.4), binary("B", [], 0.3)
OR = Gate("OR", 2, (1, 0), ((1, 0), (1, 0)))
NOISY = NoisyMax([[[0.8, 0.2], [0, 1]], [[0.6, 0.4], [0, 1]]], [0, 1])


def mixed(best, worst, blend="mix"):
    influences = Influence(2, 2, (1, 0)), Influence(1, 2, (1, 0))
    return Interpolated(np.array([[best, 1 - best], [worst, 1 - worst]]), influences, blend)


def family(definition):
    return Network([*ROOTS, Node("C", TF, ["A", "B"], definition=definition)])


def cases_of(*rows):
    return Cases(dict.fromkeys("ABC"[: len(rows[0])], TF), np.transpose(rows))


@pytest.mark.parametrize("missing", [0, 0.3])
@pytest.mark.parametrize("options", [{}, {"prior": 2}, {"table_weight": 5}])
def test_asias_own_cases_leave_its_zeros(missing, options):
    asia = bnstudio.example("asia")
    learnt = bnstudio.learn(asia, bnstudio.sample(asia, 1000, missing=missing), **options)
    assert (learnt.network.table("either") == asia.table("either")).all()


def test_the_zeros_stay_in_every_fold_and_beside_a_hidden_node():
    asia = bnstudio.example("asia")
    cases = bnstudio.sample(asia, 1000)
    assert bnstudio.cross_validate(asia, cases, "either").score.log_loss < 1e-12
    learnt = bnstudio.learn(asia, cases.only(name for name in asia if name != "either"), starts=3)
    assert (learnt.network.table("either") == asia.table("either")).all()


def test_only_the_zero_that_a_case_contradicts_is_learnt():
    network = Network([Node("A", list("xyz"), table=[1, 0, 0])])
    learnt = bnstudio.learn(network, {"A": list("xxxy")})
    assert learnt.network.table("A").tolist() == pytest.approx([4 / 6, 2 / 6, 0])
    assert learnt.notices == ('The cases contradict some zeros in "A", which are learnt too.',)


def test_a_case_with_a_gap_can_contradict_a_zero():
    network = Network([ROOTS[0], binary("B", ["A"], 1, 0), binary("C", ["B"], 1, 0)])
    cases = cases_of((0, 0, 0), (1, 1, 1), (0, -1, 1), (1, -1, 1))
    learnt = bnstudio.learn(network, cases, locked=["C"]).network
    # The locked C copies B, so the third case has A true and B false.
    assert learnt.table("B") == pytest.approx(np.array([[2 / 4, 2 / 4], [0, 1]]))


def test_a_leak_of_zero_stays_until_an_effect_has_no_cause():
    network = family(NOISY)
    cases = bnstudio.sample(network, 500)
    assert bnstudio.learn(network, cases).network.sheet("C").given[-1].tolist() == [0, 1]
    rows = bnstudio.learn(network, cases_of((1, 1, 0), (1, 1, 1))).network.sheet("C").given
    assert rows[:, 0].tolist() == pytest.approx([0.8, 0, 0.6, 0, 2 / 4])


def test_a_cause_that_was_just_added_is_learnt():
    idle = NoisyMax([NOISY.causes[0], [[0, 1], [0, 1]]], [0, 1])
    learnt = bnstudio.learn(family(idle), bnstudio.sample(family(NOISY), 20_000)).network
    assert learnt.table("C") == pytest.approx(family(NOISY).table("C"), abs=0.03)
    assert learnt.sheet("C").given[3].tolist() == [0, 1]


@pytest.mark.parametrize("gap", [0, -1])
def test_a_row_that_no_case_informs_stays_as_it_was(gap):
    cases = cases_of((0, 0), (0, 0), (0, 1), (gap, -1), (1, -1))
    for table, kept in ((None, [np.nan] * 2), ([[0.5, 0.5], [0.1, 0.9]], [0.1, 0.9])):
        network = Network([ROOTS[0], Node("B", TF, ["A"], table)])
        learnt = bnstudio.learn(network, cases)
        np.testing.assert_allclose(learnt.network.sheet("B").given, [[3 / 5, 2 / 5], kept])
        assert any("not filled in" in notice for notice in learnt.notices) == (table is None)
        asked = bnstudio.learn(network, cases, prior=1).network
        assert asked.node("B").filled_in and asked.table("B")[1].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("options", [{}, {"prior": 0}, {"table_weight": 5}])
@pytest.mark.parametrize("row", [[0.01, 0.99], None])
def test_a_sliver_of_an_expected_case_does_not_change_a_row(row, options):
    network = Network([binary("A", [], 0.5), Node("B", TF, ["A"], [[0.9, 0.1], row])])
    learnt = bnstudio.learn(network, cases_of(*[(0, 0)] * 500, (-1, 0)), **options)
    np.testing.assert_array_equal(learnt.network.sheet("B").given[1], row or [np.nan] * 2)
    assert 'No case stands behind 1 row of "B": left unchanged.' in learnt.notices
    joint = learnt.network.table("A") * learnt.network.table("B")[:, 0]
    by_hand = 500 * np.log(joint[0]) + np.log(joint.sum())
    assert learnt.log_likelihood == pytest.approx(by_hand, abs=1e-9)


def test_a_row_that_no_case_records_is_learnt_from_enough_expected_ones():
    network = Network([ROOTS[0], binary("B", ["A"], 0.9, 0.5)])
    cases = cases_of(*[(0, 0)] * 500, *[(-1, 1)] * 50)
    assert bnstudio.learn(network, cases, locked=["A"]).network.table("B")[1, 1] > 0.9


def test_a_row_that_is_not_filled_in_carries_no_table_weight():
    network = Network([Node("A", TF), Node("B", TF, ["A"], [[0.9, 0.1], None])])
    cases = cases_of((0, 1), (1, 0), (1, 0), (1, 0), (1, 1))
    learnt = bnstudio.learn(network, cases, table_weight=100).network
    assert learnt.table("A") == pytest.approx([1 / 5, 4 / 5])
    assert learnt.table("B")[:, 0] == pytest.approx([90 / 101, 3 / 4])


def test_predictions_and_simulated_cases_say_when_they_rest_on_unfilled_rows():
    network = Network([ROOTS[0], Node("B", TF, ["A"], [[0.9, 0.1], None])])
    with pytest.warns(bnstudio.Notice, match='"B" are not filled in'):
        cases = bnstudio.sample(network, 20)
    assert "not filled in" in bnstudio.predict(network, cases, "A").notices[0]
    assert not bnstudio.predict(network, cases.only("A"), "A").notices
    lone = cases_of((0, 0), (0, 1), (0, 0), (1, 0))
    assert "not filled in" in " ".join(bnstudio.cross_validate(network, lone, "B", 4).notices)


def test_a_mixed_interpolation_learns_its_best_and_worst_rows():
    cases = bnstudio.sample(family(mixed(0.9, 0.2)), 100_000)
    learnt = bnstudio.learn(family(mixed(0.5, 0.5)), cases).network.node("C").definition
    assert learnt.influences == mixed(0.9, 0.2).influences
    assert learnt.ends[:, 0] == pytest.approx([0.9, 0.2], abs=0.01)


@pytest.mark.parametrize("definition", [OR, mixed(0.9, 0.2, "log"), mixed(0.9, 0.2, "mix")])
def test_learning_keeps_a_kind_and_names_what_it_leaves(definition):
    network = family(definition)
    learnt = bnstudio.learn(network, bnstudio.sample(network, 200))
    after = learnt.network.node("C").definition
    assert type(after) is type(definition)
    named = any(f'"C" ({definition.title})' in notice for notice in learnt.notices)
    assert named == (after == definition) == ("C" not in learnt.learnt)


def test_a_gate_becomes_a_table_only_on_request():
    cases = cases_of((0, 0, 0), (1, 1, 0), (1, 1, 1), (1, 1, 1))
    with pytest.raises(bnstudio.ImpossibleCases):
        bnstudio.learn(family(OR), cases)
    learnt = bnstudio.learn(family(OR), cases, deterministic=True)
    assert learnt.network.rows("C")[:, 0].tolist() == pytest.approx([1, 1, 1, 2 / 5])
    assert 'Made into full tables: "C" (OR).' in learnt.notices


def test_discover_keeps_a_kind_whose_parents_stay_and_names_one_that_it_cannot():
    network = family(OR)
    cases = bnstudio.sample(network, 2000)
    assert bnstudio.discover(cases, network).network.node("C").definition == OR
    noisier = bnstudio.sample(family(Table([[0.9, 0.1]] * 3 + [[0.1, 0.9]])), 2000)
    for found in (
        bnstudio.discover(cases, network, max_parents=1),
        bnstudio.discover(noisier, network),
    ):
        assert 'Made into full tables: "C" (OR).' in found.notices


@pytest.mark.parametrize("cuts", [{}, {"X": "width:3"}, {"X": [1, 2, 1e9]}])
def test_a_skewed_column_keeps_its_mean_and_spread(cuts):
    numbers = np.random.default_rng(0).lognormal(0.2, 1.3, 2000)
    counts = np.arange(2000) % 3 + 1
    network, cases = bnstudio.start_from_cases({"X": numbers, "Count": counts}, cuts=cuts)
    learnt = bnstudio.learn(network, cases, prior=0).network
    repeated = numbers.repeat(counts)
    assert moments(learnt.node("X"), learnt.table("X")) == pytest.approx(
        (repeated.mean(), repeated.std())
    )


def cut_at(*points):
    return bnstudio.start_from_cases({"X": [1, 15, 25, 40]}, cuts={"X": points})[0].node("X")


def test_cutting_again_keeps_each_childs_kind_and_the_rows_that_still_hold():
    before = replace(cut_at(10, 20), definition=Table([0.2, 0.3, 0.5]))
    causes = [[[0, 1], [0.5, 0.5], [0.9, 0.1]], NOISY.causes[0]]
    noisy = Node("N", TF, ["X", "A"], noisy=NoisyMax(causes, [0.1, 0.9]))
    project = Project(
        Network([before, ROOTS[0], noisy, binary("T", ["X"], 0.1, 0.2, 0.3)]),
        scenarios={"Old": bnstudio.Conditions({"X": "20 and up"})},
    )
    after = recut(project, "X", cut_at(10, 20, 30))
    network, gaps = after.network, [np.nan] * 2
    assert not network.sheet("X").filled.any() and after.scenarios["Old"].broken
    np.testing.assert_array_equal(network.sheet("T").given[:, 0], [0.1, 0.2, *gaps])
    np.testing.assert_array_equal(network.sheet("N").given[:, 0], [0, 0.5, *gaps, 0.8, 0, 0.1])
    assert recut(project, "X", cut_at(10, 20)) == project


@pytest.mark.parametrize("definition", [OR, NOISY, mixed(0.9, 0.2)])
def test_a_node_that_is_cut_keeps_its_own_kind_and_is_not_filled_in(definition):
    node = recut(Project(family(definition)), "C", cut_at(10, 20)).network.node("C")
    assert type(node.definition) is type(definition) and not node.filled_in
