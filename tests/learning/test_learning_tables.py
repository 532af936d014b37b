import math
from dataclasses import replace

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.learning.parameters.learn import learn_tables
from bnstudio.learning.parameters.options import LearningOptions
from bnstudio.model.cases import Cases, InvalidCases
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.definitions.outcomes import Outcomes
from bnstudio.model.definitions.table import Table
from tests.support import TF, Watching, binary, random_network

pytestmark = pytest.mark.filterwarnings("ignore::bnstudio.Notice")

PAIR = Network([binary("A", [], 0.25), binary("B", ["A"], 0.9, 0.2)])
SIX = Cases({"A": TF, "B": TF}, [[0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1]])


def bare(network):
    return network.made_of(replace(node, definition=Table()) for node in network.nodes)


def largest_gap(one, other):
    return max(np.abs(one.table(name) - other.table(name)).max() for name in one)


def test_counting_adds_the_prior_to_each_cell():
    learnt = bnstudio.learn(PAIR, SIX)
    np.testing.assert_allclose(learnt.network.table("A"), [5 / 8, 3 / 8])
    np.testing.assert_allclose(learnt.network.table("B"), [[4 / 6, 2 / 6], [1 / 4, 3 / 4]])
    assert learnt.row_cases["B"].tolist() == [4, 2] and not learnt.trails
    chances = [5 / 8 * 4 / 6] * 3 + [5 / 8 * 2 / 6] + [3 / 8 * 3 / 4] * 2
    assert learnt.log_likelihood == pytest.approx(math.log(math.prod(chances)))


def test_the_present_tables_can_be_the_prior():
    learnt = bnstudio.learn(PAIR, SIX, table_weight=10)
    np.testing.assert_allclose(learnt.network.table("B")[:, 0], [(9 + 3) / 14, 2 / 12])


def test_with_no_prior_a_row_without_cases_is_kept_and_is_reported():
    learnt = bnstudio.learn(PAIR, SIX.take(slice(4)), prior=0)
    assert learnt.network.table("B").tolist() == [[0.75, 0.25], [0.2, 0.8]]
    assert learnt.notices == ('No case stands behind 1 row of "B": left unchanged.',)


def test_counts_agree_with_pyagrum(tmp_path):
    gum = pytest.importorskip("pyagrum")
    asia = bare(bnstudio.example("asia"))
    cases = bnstudio.sample(bnstudio.example("asia"), 500)
    lines = [",".join(cases.evidence(case).values()) for case in range(len(cases))]
    (path := tmp_path / "cases.csv").write_text("\n".join([",".join(asia), *lines, ""]))
    peer = gum.BayesNet()
    for name in asia:
        peer.add(gum.LabelizedVariable(name, "", list(asia.states(name))))
    for name in asia:
        for parent in reversed(asia.parents(name)):
            peer.addArc(parent, name)
    learner = gum.BNLearner(str(path), peer)
    learner.useSmoothingPrior(0.5)
    theirs, ours = learner.learnParameters(peer), bnstudio.learn(asia, cases, prior=0.5).network
    for name in asia:
        axes = [name, *reversed(asia.parents(name))]
        np.testing.assert_allclose(ours.table(name), theirs.cpt(name).reorganize(axes).toarray())


def test_a_count_is_as_good_as_repeating_the_case():
    cases = bnstudio.sample(bnstudio.example("asia"), 40, missing=0.3)
    times = np.arange(40) % 4
    counted = Cases(cases.states, cases.codes, times)
    one, other = (
        bnstudio.learn(bnstudio.example("asia"), given).network
        for given in (counted, cases.take(np.arange(40).repeat(times)))
    )
    assert largest_gap(one, other) < 1e-9


@pytest.mark.parametrize("prior", [0, 1])
def test_em_never_falls_and_reports_the_true_likelihood(prior):
    for seed in range(12):
        network = random_network(seed)
        cases = bnstudio.sample(network, 25, seed=seed, missing=0.3)
        cases = cases.only(cases.variables[len(network) > 1 :])
        learnt = bnstudio.learn(network, cases, prior=prior, starts=2, most_iterations=12)
        for trail in learnt.trails:
            assert np.diff([step.penalised for step in trail]).min() > -1e-9
        engine = bnstudio.Engine(learnt.network)
        logs = [engine.posteriors(cases.evidence(case)).log_evidence for case in range(25)]
        assert learnt.log_likelihood == pytest.approx(sum(logs), abs=1e-9)


def test_em_finds_the_maximum_that_is_known_in_closed_form():
    # With holes in A alone, P(B) comes from every case and P(A | B) from the whole ones.
    cases = Cases(
        {"A": TF, "B": TF}, [[0, 0, 1, 1, -1, -1], [0, 1, 0, 1, 0, 1]], [6, 1, 2, 3, 40, 8]
    )
    learnt = bnstudio.learn(bare(PAIR), cases, prior=0).network
    joint = np.array([[6 / 8, 1 / 4], [2 / 8, 3 / 4]]) * [48 / 60, 12 / 60]
    np.testing.assert_allclose(learnt.table("A")[:, None] * learnt.table("B"), joint, atol=1e-4)


def test_em_recovers_a_network_from_cases_with_holes():
    true = Network(
        [*PAIR.nodes, binary("C", ["A"], 0.3, 0.6), binary("D", ["B", "C"], 0.9, 0.7, 0.4, 0.1)]
    )
    learnt = bnstudio.learn(bare(true), bnstudio.sample(true, 100_000, missing=0.3))
    assert learnt.converged and largest_gap(learnt.network, true) < 0.015


def latent_class():
    signs = [binary(f"S{n}", ["H"], 0.9 - n / 20, 0.1 + n / 20) for n in range(5)]
    network = Network([binary("H", [], 0.3), *signs])
    return network, bnstudio.sample(network, 50_000).only(network.variables[1:])


def test_em_recovers_a_hidden_class_from_its_children():
    true, cases = latent_class()
    learnt = bnstudio.learn(bare(true), cases, seed=3)
    order = np.argsort(learnt.network.table("H"))
    for name in true:
        np.testing.assert_allclose(learnt.network.table(name)[order], true.table(name), atol=0.02)
    assert learnt.hidden == ("H",) and len(learnt.trails) == 5
    assert "cannot tell which" in learnt.notices[1]
    assert bnstudio.learn(bare(true), cases, seed=3).network == learnt.network


def test_a_hidden_nodes_states_keep_the_meaning_that_the_tables_gave_them():
    true, cases = latent_class()
    for seed in range(3):
        assert largest_gap(bnstudio.learn(true, cases, seed=seed).network, true) < 0.02


def test_a_random_start_that_wins_is_put_in_the_order_of_the_present_tables():
    def network(sure):
        rows = np.full((3, 3), (1 - sure) / 2) + np.eye(3) * (3 * sure - 1) / 2
        return Network(
            [
                Node("H", list("abc"), table=[0.2, 0.3, 0.5]),
                *(Node(s, list("abc"), ["H"], rows) for s in "XYZW"),
            ]
        )

    cases, vague = bnstudio.sample(network(0.9), 5000).only("XYZW"), network(0.335)
    for seed in range(4):
        learnt = bnstudio.learn(vague, cases, seed=seed, most_iterations=5, starts=8)
        assert learnt.best_start and learnt.network.table("X").argmax(axis=1).tolist() == [0, 1, 2]


def test_one_start_parts_a_hidden_parent_that_was_just_given_its_arrows():
    true, cases = latent_class()
    same_rows = [binary(name, ["H"], 0.4, 0.4) for name in cases.variables]
    learnt = bnstudio.learn(true.with_nodes(*same_rows), cases, starts=1)
    assert largest_gap(learnt.network, true) < 0.02


def test_a_noisy_node_stays_noisy_and_recovers_its_parameters():
    def network(strengths, leak):
        causes = [[[strength, 1 - strength], [0, 1]] for strength in strengths]
        effect = Node("E", TF, list("ABC"), noisy=NoisyMax(causes, [leak, 1 - leak]))
        return Network([*(binary(name, [], 0.4) for name in "ABC"), effect])

    cases = bnstudio.sample(network([0.9, 0.6, 0.2], 0.1), 100_000)
    learnt = bnstudio.learn(network([0.5] * 3, 0), cases)
    noisy = learnt.network.node("E").definition
    np.testing.assert_allclose([rows[0, 0] for rows in noisy.causes], [0.9, 0.6, 0.2], atol=0.015)
    assert noisy.leak[0] == pytest.approx(0.1, abs=0.01)
    assert all(rows[1].tolist() == [0, 1] for rows in noisy.causes)
    assert learnt.row_cases["E"][0] == pytest.approx((cases.column("A") == 0).sum())


def test_locked_deterministic_and_unseen_nodes_keep_their_tables():
    copy = Node("C", TF, ["B"], definition=Outcomes([[1, 0], [0, 1]]))
    network = PAIR.with_nodes(copy, binary("D", ["A"], 0.3, 0.6))
    cases = bnstudio.sample(network, 50).only("ABC")
    learnt = bnstudio.learn(network, cases, locked=["A"])
    assert learnt.learnt == ("B",) and '"D": left unchanged' in learnt.notices[0]
    assert all(learnt.network.node(name) is network.node(name) for name in "ACD")
    relearnt = bnstudio.learn(network, cases, deterministic=True).network.node("C")
    assert relearnt.definition == Table([[1, 0], [0, 1]])


@pytest.mark.parametrize("hole", [0, -1])
def test_impossible_cases_are_refused_by_row_or_left_out_with_a_notice(hole):
    network = PAIR.with_nodes(binary("B", ["A"], 1, 1))
    cases = Cases(SIX.states, [[0, hole, 1, hole], [0, 1, 0, 1]], row_numbers=[2, 3, 5, 9])
    with pytest.raises(bnstudio.ImpossibleCases, match=r'rows 3 and 9.*"B"') as caught:
        bnstudio.learn(network, cases, locked="B")
    assert caught.value.rows == (3, 9)
    learnt = bnstudio.learn(network, cases, locked="B", skip_impossible=True)
    assert learnt.total == 2 and "rows 3 and 9" in learnt.notices[0]


def test_states_are_matched_by_name():
    flipped = Cases(
        {"B": TF[::-1], "X": TF, "A": TF}, [1 - SIX.codes[1], SIX.codes[1], SIX.codes[0]]
    )
    learnt = bnstudio.learn(PAIR, flipped)
    assert learnt.network == bnstudio.learn(PAIR, SIX).network and '"X"' in learnt.notices[0]
    with pytest.raises(InvalidCases, match=r'Row 2 has "ture" for "A".*mean "true"'):
        bnstudio.learn(PAIR, Cases({"A": ["false", "ture"]}, [[0, 1]]))


def test_an_unfinished_table_matters_only_if_it_is_used():
    network = PAIR.with_nodes(Node("A", TF, table=[0.5, 0.1]))
    assert bnstudio.learn(network, SIX).network == bnstudio.learn(PAIR, SIX).network
    for options in ({"locked": ["A"]}, {"table_weight": 5}):
        with pytest.raises(bnstudio.UnfinishedRow):
            bnstudio.learn(network, SIX, **options)


def test_an_old_source_does_not_vouch_for_new_numbers():
    network = PAIR.with_nodes(replace(PAIR.node("A"), table_source="A textbook"))
    for _ in range(2):
        network = bnstudio.learn(network, SIX).network
        source = network.node("A").words.table_source
        assert source == "A textbook; replaced by numbers learnt from 6 cases"


@pytest.mark.parametrize(
    "options",
    [
        {"prior": -1},
        {"prior": math.nan},
        {"seed": -1},
        {"starts": 0},
        {"locked": ["Z"]},
        {"prior": 1, "table_weight": 1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(bnstudio.InvalidQuery):
        bnstudio.learn(PAIR, SIX, **options)
    with pytest.raises(bnstudio.InvalidQuery):
        bnstudio.cross_validate(PAIR, SIX, "B", 2, **options)


def test_a_checkpoint_cancels():
    @Watching
    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        learn_tables(PAIR, SIX, LearningOptions(), cancel)


def test_progress_rises_to_one_through_every_start():
    true, cases = latent_class()
    shares = []
    bnstudio.learn(true, cases, starts=2, progress=shares.append)
    assert shares == sorted(shares) and 0 < shares[0] < 0.1 and 0.9 < shares[-2] < shares[-1] == 1


def test_recorded_cases_are_told_from_expected_ones():
    halves = [[0.7, 0.3], [0.4, 0.6]]
    nodes = [Node("H", ["x", "y"], table=[0.2, 0.8]), Node("A", ["x", "y"], ["H"], halves)]
    network = Network([*nodes, Node("B", ["x", "y"], ["A"], halves)])
    cases = {"A": ["x", "x", "y", None], "B": ["x", None, "y", "y"]}
    learnt = bnstudio.learn(network, cases)
    recorded = {name: rows.tolist() for name, rows in learnt.recorded.items()}
    assert recorded == {"H": [0], "A": [0, 0], "B": [1, 1]}
    assert learnt.overwritten == ("H",) and "Lock a node" in " ".join(learnt.notices)
    assert "expected" in learnt.text()
    locked = bnstudio.learn(network, cases, locked=["H"])
    assert "H" not in locked.row_cases and not locked.overwritten
