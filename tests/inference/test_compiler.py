"""Every kind of node, and every kind of condition, reaches every answer through the compiler."""

import math
import pickle
import warnings
from functools import partial
from unittest.mock import Mock

import numpy as np
import pytest

import bnstudio
from bnstudio import Conditions, Engine, ImpossibleEvidence, Network, Node, NoisyMax
from bnstudio.inference import conflict
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.compile.compiler import Purpose, compile_network
from bnstudio.inference.methods import posteriors_of
from bnstudio.inference.temporal.filtering import over_time
from bnstudio.jobs import Job
from bnstudio.model.definitions.gate import Gate
from tests.noisy import weighted_joint

NO_YES = "no", "yes"
ASIA = bnstudio.example("asia")


def gate_over(count, operator, k=None, chance=0.1):
    causes = [Node(f"C{n}", NO_YES, table=[1 - chance, chance]) for n in range(count)]
    gate = Gate(operator, 2, (0, 1), [(0, 1)] * count, k)
    return Network([*causes, Node("G", NO_YES, [c.name for c in causes], definition=gate)])


def at_least(k, count, chance=0.1):
    terms = (
        math.comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(k, count + 1)
    )
    return sum(terms)


@pytest.mark.parametrize("method", ["auto", "junction-tree", "sum-product", "loopy"])
def test_a_gate_of_fifty_parents_gives_the_binomial_tail(method):
    network = gate_over(50, "AT LEAST", 7)
    assert bnstudio.ask(network, "G", method=method)["yes"] == pytest.approx(at_least(7, 50))
    blamed = bnstudio.ask(network, "C3", {"G": "yes"}, method=method)["yes"]
    assert blamed == pytest.approx(0.1 * at_least(6, 49) / at_least(7, 50))


def test_every_task_takes_a_gate_of_fifty_parents():
    network, seen, total = gate_over(50, "AT LEAST", 7), {"G": "yes"}, at_least(7, 50)
    blamed = 0.1 * at_least(6, 49) / total
    assert Engine(network).posteriors(seen)["C0"]["yes"] == pytest.approx(blamed)
    assert bnstudio.ask(network, "G", order=network.variables[:-1])["yes"] == pytest.approx(total)
    assert bnstudio.ask(network, "G", method="rejection")["yes"] == pytest.approx(total, abs=0.01)
    assert bnstudio.junction_tree(network, seen).log_evidence == pytest.approx(math.log(total))
    assert bnstudio.cost(network, "G").largest_entries < 1000
    assert bnstudio.why(network, "P(C0=yes)", seen).posterior == pytest.approx(blamed)
    assert list(bnstudio.inform(network, "G")) == list(network.variables[:-1])
    assert set(bnstudio.arrow_strengths(network).values()) == {1}
    best = bnstudio.mpe(network, seen)
    assert list(best.values()).count("yes") == 7 + 1
    assert best.probability == pytest.approx(0.1**7 * 0.9**43 / total)
    with pytest.warns(bnstudio.Notice, match='leaves out "G"'):
        found = bnstudio.sensitivity(network, seen)
    assert abs(found.parameters[0].derivative) == pytest.approx(at_least(6, 49) - at_least(7, 49))


@pytest.mark.parametrize("seed", range(60))
def test_a_gate_has_the_strengths_and_the_explanation_of_its_table(seed):
    rng = np.random.default_rng(seed)
    operator = ["AND", "OR", "AT LEAST", "MAX", "MIN"][seed % 5]
    width = 3 if operator in ("MAX", "MIN") else 2
    causes = [Node(f"C{n}", "a b c".split(), table=rng.dirichlet([1] * 3)) for n in range(4)]
    inputs = rng.integers(width, size=(4, 3)).tolist()
    k = int(rng.integers(1, 5)) if operator == "AT LEAST" else None
    gate = Gate(operator, width, rng.permutation(width).tolist(), inputs, k)
    family = "G", "x y z".split()[:width], [cause.name for cause in causes]
    network = Network([*causes, Node(*family, definition=gate)])
    plain = network.with_nodes(Node(*family, network.table("G")))
    assert bnstudio.arrow_strengths(network) == bnstudio.arrow_strengths(plain)
    weights = {"G": rng.uniform(size=width)}
    for targets in ((), network.variables[:4], network.variables[1:]):
        best, expected = (
            bnstudio.mpe(n, likelihoods=weights, targets=targets) for n in (network, plain)
        )
        assert (dict(best), best.probability) == (
            dict(expected),
            pytest.approx(expected.probability),
        )


def partly_filled():
    return Network(
        [
            Node("A", NO_YES, table=[0.3, 0.7]),
            Node("B", NO_YES, ["A"], [[0.9, 0.1], None]),
            Node("C", NO_YES, ["B"], [[0.8, 0.2], [0.4, 0.6]]),
        ]
    )


def split_and_partly_filled():
    causes = [Node(f"X{n}", NO_YES, table=[0.5, 0.5]) for n in range(15)]
    noisy = NoisyMax([[[1, 0], [0.6, 0.4]]] * 15 + [[[1, 0], None]], [0.9, 0.1], (1, 0))
    effect = Node("B", NO_YES, [*(cause.name for cause in causes), "A"], noisy=noisy)
    return partly_filled().with_nodes(*causes, effect)


SEEN = {"C": "yes"}
ANSWERS = {
    **{method: partial(bnstudio.ask, target="C", method=method) for method in METHODS},
    "posteriors": bnstudio.posteriors,
    "engine": lambda network: Engine(network).posteriors(SEEN),
    "event": partial(bnstudio.probability, event={"A": "no", "C": "no"}),
    "mpe": partial(bnstudio.mpe, evidence=SEEN, targets="A"),
    "why": partial(bnstudio.why, target="C", do={"B": "no"}),
    "inform": partial(bnstudio.inform, target="A"),
    "sensitivity": partial(bnstudio.sensitivity, event=SEEN),
    "scenarios": partial(bnstudio.compare_scenarios, targets="A", scenarios={"Seen": SEEN}),
    "arrows": bnstudio.arrow_strengths,
    "tree": bnstudio.junction_tree,
}


@pytest.mark.parametrize("build", [partly_filled, split_and_partly_filled])
@pytest.mark.parametrize("answer", ANSWERS)
def test_every_answer_says_that_it_rests_on_a_row_not_filled_in(answer, build):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ANSWERS[answer](build())
    assert sum('rows of "B" are not filled in' in str(each.message) for each in caught) == 1


@pytest.mark.parametrize("answer", ANSWERS)
def test_every_answer_refuses_an_unfinished_row(answer):
    with pytest.raises(bnstudio.UnfinishedRow, match=r'Row 2 \(A=yes\) of "B"'):
        ANSWERS[answer](partly_filled().with_rows("B", 1, [0.5, 0.1]))


def test_a_row_that_no_answer_rests_on_gives_no_notice():
    network = partly_filled()
    assert compile_network(network, targets=["A"]).notices == ()
    assert compile_network(network, Conditions(interventions={"B": "no"})).notices == ()
    assert compile_network(network, Conditions(likelihoods={"C": (1, 2)}), targets=["A"]).notices


@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
def test_the_filled_rows_of_a_partly_filled_table_count_in_a_sampler():
    estimate = bnstudio.ask(partly_filled(), "B", method="likelihood-weighting")
    assert estimate["yes"] == pytest.approx(0.3 * 0.1 + 0.7 * 0.5, abs=0.01)


def test_under_parameters_each_sheet_row_is_a_row_of_one_table():
    network = split_and_partly_filled()
    compiled = compile_network(network, purpose=Purpose.PARAMETERS)
    rows = {name: np.full(network.sheet(name).values.shape, np.nan) for name in network}
    for variable, size in enumerate(compiled.sizes):
        node, _, first_row = compiled.origin(variable)
        if first_row is not None:
            table = compiled.table(variable).reshape(-1, size)
            rows[node][first_row : first_row + len(table)] = table
    for name in network:
        assert rows[name] == pytest.approx(network.sheet(name).values)


@pytest.mark.parametrize(
    "question",
    [
        partial(bnstudio.ask, ASIA, "lung"),
        partial(bnstudio.ask, ASIA, "lung", method="gibbs"),
        partial(bnstudio.posteriors, ASIA),
        partial(bnstudio.probability, ASIA, {"lung": "yes", "bronc": "no"}),
        partial(bnstudio.junction_tree, ASIA),
        partial(bnstudio.mpe, ASIA),
        partial(bnstudio.inform, ASIA, "lung"),
        partial(bnstudio.why, ASIA, "lung"),
        partial(bnstudio.sensitivity, ASIA, {"lung": "yes"}),
        Engine(ASIA).posteriors,
    ],
)
def test_every_task_blames_only_the_findings_in_conflict(question):
    evidence = {"asia": "no", "tub": "yes", "smoke": "no", "either": "no", "xray": "no"}
    with pytest.raises(ImpossibleEvidence) as caught:
        question(evidence)
    assert caught.value.findings == ("tub", "either")


def test_conditions_add_to_each_other_and_never_override():
    seen, vague = Conditions({"xray": "yes"}), {"xray": [0.5, 0.5]}
    assert bnstudio.ask(ASIA, "lung", seen, likelihoods=vague)["yes"] == pytest.approx(
        0.4887, abs=5e-5
    )
    with pytest.raises(ImpossibleEvidence, match="xray=no and xray=yes"):
        bnstudio.ask(ASIA, "P(lung | xray=no)", seen)
    with pytest.raises(bnstudio.InvalidQuery, match="weights"):
        bnstudio.ask(ASIA, "P(lung | xray~0.2:0.8)", likelihoods={"xray": [1, 2, 3]})


def test_a_helper_variable_cannot_be_named():
    engine, weights, helper = Engine(ASIA), {"xray": [0.8, 0.2]}, "xray (likelihood)"
    engine.posteriors(likelihoods=weights)
    for question in (
        partial(engine.posteriors, {helper: "not seen"}),
        partial(bnstudio.ask, ASIA, helper),
        partial(bnstudio.inform, ASIA, helper),
        partial(bnstudio.mpe, ASIA, targets=[helper]),
    ):
        with pytest.raises(bnstudio.InvalidQuery, match="has no variable"):
            question(likelihoods=weights)


def test_a_warm_engine_refuses_a_broken_scenario():
    engine = Engine(ASIA)
    engine.posteriors()
    with pytest.raises(bnstudio.InvalidQuery, match="broken"):
        engine.posteriors(Conditions(broken=["age=old"]))


def test_the_junction_tree_takes_conditions():
    given = Conditions({"dysp": "yes"}, {"xray": (0.8, 0.2)}, {"bronc": "no"})
    tree = bnstudio.junction_tree(ASIA, given)
    assert tree.log_evidence == pytest.approx(math.log(weighted_joint(ASIA, given).sum()))


def test_filtering_takes_conditions():
    rng, nodes = np.random.default_rng(0), []
    for t in range(4):
        earlier = [f"H{t - 1}"] if t else []
        nodes.append(Node(f"H{t}", NO_YES, earlier, rng.dirichlet([1, 1], 2 if t else 1)))
        nodes.append(Node(f"R{t}", NO_YES, [f"H{t}"], rng.dirichlet([1, 1], 2)))
    network = Network(nodes)
    given = Conditions(
        {"R0": "yes", "R2": "no"}, {"R1": (0.9, 0.2), "H1": (1, 3)}, {"H2": "yes", "R3": "no"}
    )
    found = over_time(network, given)
    for t in range(4):
        so_far = given.without(name for name in network if int(name[1]) > t)
        for rows, conditions in ((found.filtered, so_far), (found.smoothed, given)):
            weights = np.einsum(weighted_joint(network, conditions), range(8), [2 * t])
            assert rows[t] == pytest.approx(weights / weights.sum())
    assert over_time(network.with_rows("R1", 0, np.nan), given).notices


@pytest.mark.parametrize("question", [partial(bnstudio.posteriors, ASIA), Engine(ASIA).posteriors])
def test_the_conflict_is_sought_once_and_only_if_the_error_is_read(question, monkeypatch):
    search = Mock(wraps=conflict.minimal_conflict_error)
    monkeypatch.setattr(conflict, "minimal_conflict_error", search)
    evidence = {"xray": "yes", "tub": "yes", "either": "no"}
    with pytest.raises(ImpossibleEvidence) as caught:
        question(evidence)
    assert search.call_count == 0
    evidence.clear()
    assert caught.value.findings == ("tub", "either")
    assert "xray" not in str(caught.value)
    assert search.call_count == 1


def test_an_unread_error_can_go_to_another_process():
    with pytest.raises(ImpossibleEvidence) as caught:
        bnstudio.posteriors(ASIA, {"xray": "yes", "tub": "yes", "either": "no"})
    assert pickle.loads(pickle.dumps(caught.value)).findings == ("tub", "either")


def test_a_watched_job_finds_the_conflict_before_it_raises():
    with pytest.raises(ImpossibleEvidence) as caught:
        posteriors_of(ASIA, None, {"xray": "yes", "tub": "yes", "either": "no"}, job=Job())
    assert caught.value.narrow is None
    assert caught.value.findings == ("tub", "either")
