import itertools
import math

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node, NoisyMax, UnsettledOrder, edits
from bnstudio.model.definitions.state_order import settled_order
from bnstudio.model.intervals import interval_name, read_interval, read_scale
from tests.noisy import many_causes, noisy_network

LEVELS = ["low", "medium", "high"]


def family(own, *parents):
    names = [*"ABCD"][: len(parents)]
    return Network([*map(Node, names, parents), Node("Y", own, names)])


def outcomes(network):
    given = itertools.product(*map(network.states, network.parents("Y")))
    return {row: network.states("Y")[n] for row, n in zip(given, network.rows("Y").argmax(1))}


@pytest.mark.parametrize(
    "order",
    [
        "no, yes", "False, True", "F, T", "absent, present", "0, 1", "-, +", "off, on",
        "ok, failed",
        "normal, abnormal", "not raining, raining", "no_cancer, cancer", "Negative, Positive",
        "low, medium, high", "none, mild, moderate, severe", "low, normal, high",
        "very low, low, medium, high, very high", "normal, elevated", "poor, fair, good, excellent",
        "<5, 5-10, 10-100, >100", "never, sometimes, often, always", "-2, -1, 3",
        "0 days, 1 day, 10 days", "[0,5), [5,10), [10,inf)", "below 2, 2 to 10, 10 and up",
    ],
)  # fmt: skip
def test_the_direction_is_found_however_the_states_are_listed(order):
    states = tuple(order.split(", "))
    for listed in itertools.permutations(states):
        assert settled_order(Node("A", listed)) == states


def test_numbers_of_states_overrule_their_names():
    assert (
        settled_order(Node("A", ["low", "high"], intervals={"low": (9, 9), "high": (1, 1)}))[0]
        == "high"
    )


@pytest.mark.parametrize(("gate", "rule"), [("AND", all), ("OR", any), ("MIN", all), ("MAX", any)])
def test_gates_hold_whichever_way_the_states_run(gate, rule):
    ways = ["yes", "no"], ["no", "yes"], ["false", "true"], ["true", "false"], ["low", "high"]
    true = {"yes", "true", "high"}
    for states in itertools.product(ways, repeat=3):
        network = bnstudio.gate(family(*states), "Y", gate)
        for given, outcome in outcomes(network).items():
            assert (outcome in true) == rule(state in true for state in given)


def test_max_and_min_match_levels_by_name_or_stretch_them():
    network = family(LEVELS[::-1], LEVELS, ["low", "medium"], ["yes", "no"])
    rank = {"low": 0, "no": 0, "medium": 1, "high": 2, "yes": 2}
    for gate, rule in (("MAX", max), ("MIN", min)):
        for given, outcome in outcomes(bnstudio.gate(network, "Y", gate)).items():
            assert rank[outcome] == rule(map(rank.get, given))


def test_a_gate_takes_other_directions():
    network = family(["yes", "no"], LEVELS, ["yes", "no"])
    gated = bnstudio.gate(network, "Y", "and", true={"A": "high"}, orders={"B": ["yes", "no"]})
    assert [given for given, state in outcomes(gated).items() if state == "yes"] == [("high", "no")]


def test_noisy_or_gives_the_fever_table_of_russell_and_norvig():
    causes = {"Cold": 0.4, "Flu": 0.8, "Malaria": 0.9}
    network = Network([*(Node(c, ["false", "true"]) for c in causes), Node("Fever", ["yes", "no"])])
    no_fever = bnstudio.noisy_or(network, "Fever", causes).rows("Fever")[:, 1]
    assert no_fever == pytest.approx([1, 0.1, 0.2, 0.02, 0.6, 0.06, 0.12, 0.012])


def test_noisy_max_by_state():
    network = bnstudio.noisy_max(
        family(["severe", "mild", "none"], LEVELS),
        "Y",
        {("A", "high"): {"severe": 0.5}, "A": {"mild": 0.2}},
        leak={"mild": 0.1},
    )
    expected = [[0, 0.1, 0.9], [0, 0.28, 0.72], [0.5, 0.05, 0.45]]
    assert network.rows("Y") == pytest.approx(np.array(expected))


@pytest.mark.parametrize("seed", range(20))
def test_a_noisy_table_is_recognised_again(seed):
    network = noisy_network(seed)
    states, ranking = network.states("Sink"), network.node("Sink").definition.ranking
    order = [states[number] for number in reversed(ranking)]
    node, moved = edits.converted(bnstudio.full_table(network, "Sink"), "Sink", NoisyMax, order)
    assert moved == 0
    assert network.with_nodes(node).table("Sink") == pytest.approx(network.table("Sink"))


def test_a_table_that_is_not_noisy_says_how_far_it_moved():
    xor = bnstudio.deterministic(
        family(*[["no", "yes"]] * 3), "Y", lambda a, b: "yes" if a != b else "no"
    )
    node, moved = edits.converted(xor, "Y", NoisyMax)
    assert (xor.with_nodes(node).table("Y")[..., 1].tolist(), moved) == ([[0, 1], [1, 1]], 1)


def test_interpolation_by_hand():
    network = bnstudio.interpolated(
        family(["yes", "no"], LEVELS, ["yes", "no"]),
        "Y",
        best={"yes": 0.9},
        worst=[0.1, 0.9],
        weights={"A": 3},
        best_states={"B": "no"},
    )
    assert network.rows("Y")[:, 0].tolist() == [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]


def test_sliding_passes_through_the_states_between():
    network = family(["high", "low", "medium"], [*"01234"])
    slid = bnstudio.interpolated(network, "Y", {"high": 1}, {"low": 1}, slide=True)
    assert slid.rows("Y").tolist() == [
        [0, 1, 0],
        [0, 0.5, 0.5],
        [0, 0, 1],
        [0.5, 0, 0.5],
        [1, 0, 0],
    ]
    shifted = bnstudio.interpolated(
        family([*"0123"], LEVELS), "Y", [0, 0, 0.3, 0.7], [0.3, 0.7, 0, 0], slide=True
    )
    assert shifted.rows("Y")[1].tolist() == [0, 0.3, 0.7, 0]


def test_on_a_logarithmic_scale_each_step_multiplies_the_odds():
    network = family(["yes", "no"], LEVELS)
    rows = bnstudio.interpolated(network, "Y", {"yes": 1e-2}, {"yes": 1e-6}, log=True).rows("Y")
    odds = rows[:, 0] / rows[:, 1]
    assert odds == pytest.approx([1 / 999_999, (99 * 999_999) ** -0.5, 1 / 99])


def test_at_least_k_of_sixty_is_a_binomial_tail():
    parts = [Node(f"P{n}", ["ok", "failed"], table=[0.9, 0.1]) for n in range(60)]
    system = Node("System", ["ok", "failed"])
    network = Network([*parts, system])
    network = bnstudio.gate(bnstudio.add_arrow(network, "P0", "System"), "System", "OR")
    for part in parts[1:]:
        network = bnstudio.add_arrow(network, part.name, "System")
    network = bnstudio.gate(network, "System", "at least", k=8)
    tail = sum(math.comb(60, n) * 0.1**n * 0.9 ** (60 - n) for n in range(8, 61))
    assert bnstudio.ask(network, "System")["failed"] == pytest.approx(tail)


@pytest.mark.parametrize(
    "states",
    [
        "benign, malignant", "nein, ja", "nonsmoker, smoker", "working, not working",
        "yes, no, unknown", "no, unknown", "good, bad", "low, normal, high", "1, 2", "F, M",
        "normal, low", "no, refused", "off, on, broken", "yes, failed", "no, maybe, yes",
        "30 min, 1 hour, 2 hours", "500, 1k", "500, 1.000", "1/2, 3/8", "medium, high",
    ],
)  # fmt: skip
def test_names_that_do_not_say_which_state_acts_are_asked_about(states):
    for listed in itertools.permutations(states.split(", ")):
        network = family(["yes", "no"], listed)
        with pytest.raises(UnsettledOrder, match="Give causes="):
            bnstudio.noisy_or(network, "Y", {"A": 0.5})
        with pytest.raises(UnsettledOrder, match="Give true="):
            bnstudio.gate(network, "Y", "OR")
        told = bnstudio.gate(network, "Y", "OR", true={"A": listed[-1]})
        assert told.rows("Y")[:, 0].tolist() == [0] * (len(listed) - 1) + [1]


@pytest.mark.parametrize(
    ("fill", "message"),
    [
        (lambda n: bnstudio.gate(n, "A", "OR"), '"A" has none'),
        (lambda n: bnstudio.gate(n, "Y", "XOR"), "there are AND, OR, AT LEAST, MAX and MIN"),
        (lambda n: bnstudio.gate(n, "Y", "MAX", orders={"A": ["low"]}), "each of its states"),
        (lambda n: bnstudio.noisy_or(n, "A", {}), "use noisy_max"),
        (lambda n: bnstudio.noisy_or(n, "Y", {"A": 1.2}), "A=medium sum to 1.2"),
        (lambda n: bnstudio.noisy_or(n, "Y", {("A", "hi"): 0.2}), 'no state "hi"'),
        (lambda n: bnstudio.deterministic(n, "Y", ["yes"]), "needs 3 outcomes"),
        (lambda n: bnstudio.interpolated(n, "Y", [1, 0], [0, 1], {"A": 0}), "not all 0"),
        (lambda n: bnstudio.interpolated(n, "Y", [1, 0], [0, 1], {"Z": 1}), "no parent"),
        (lambda n: bnstudio.interpolated(n, "Y", [1, 1], [0, 1]), "best row sum to 2"),
        (lambda n: bnstudio.interpolated(n, "Y", [1, 0], [0.5, 0.5], log=True), "0 for no"),
        (lambda n: bnstudio.gate(n, "Y", "at least", k=2), "k cannot be 2"),
        (lambda _: bnstudio.full_table(many_causes(50)[0], "Effect"), "the limit is"),
    ],
)
def test_faults_are_named(fill, message):
    with pytest.raises(bnstudio.Error, match=message):
        fill(family(["yes", "no"], LEVELS))


def test_intervals_read_back_as_they_are_spelled():
    for ends in [(-math.inf, -1e-7), (-2, -1), (0.1, 0.1), (1e22, math.inf), (-math.inf, math.inf)]:
        assert read_interval(interval_name(ends)) == ends
    assert read_scale("0,10,20", 2) == read_scale("0; 10; 20", 2) == [(0, 10), (10, 20)]
    assert read_scale("0,5 1,5", 2) == [(0.5, 0.5), (1.5, 1.5)]
    for text, message in (("0 1,000", "could mean"), ("0 9 5", "must rise"), ("1 x", '"x" is not')):
        with pytest.raises(bnstudio.Error, match=message):
            read_scale(text, 2)
