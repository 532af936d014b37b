import itertools
import json
import math
from collections import Counter

import networkx
import numpy as np
import pytest

import bnstudio
from bnstudio import Cases, Error, Network, Node
from bnstudio.cli import main
from bnstudio.learning.structure.cpdag import undecided_arrows
from bnstudio.learning.structure.family_scores import FamilyScores
from tests import support
from tests.support import Watching

pytestmark = pytest.mark.filterwarnings("ignore::bnstudio.errors.Notice")


def random_network(seed, count=4, density=0.6):
    chance, nodes = np.random.default_rng(seed), []
    for name in "ABCDEFGH"[:count]:
        parents = [node for node in nodes if chance.random() < density]
        states = list("xyz"[: chance.integers(2, 4)])
        rows = chance.dirichlet([0.6] * len(states), math.prod(len(p.states) for p in parents))
        nodes.append(Node(name, states, [parent.name for parent in parents], rows))
    return Network(nodes)


def family_score(cases, child, parents, score):
    """By the textbook's formulas."""
    cells = Counter(zip(*(cases.column(name).tolist() for name in (*parents, child))))
    rows = Counter()
    for cell, count in cells.items():
        rows[cell[:-1]] += count
    height, width = math.prod(len(cases.states[p]) for p in parents), len(cases.states[child])
    if score == "bic":
        fit = sum(count * math.log(count / rows[cell[:-1]]) for cell, count in cells.items())
        return fit - math.log(len(cases)) / 2 * height * (width - 1)
    row, cell = 1 / height, 1 / height / width
    return sum(math.lgamma(row) - math.lgamma(row + n) for n in rows.values()) + sum(
        math.lgamma(cell + n) - math.lgamma(cell) for n in cells.values()
    )


@pytest.mark.parametrize("score", ["bic", "bdeu"])
@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_best_of_all_small_structures(seed, score):
    cases = bnstudio.sample(random_network(seed), 400, seed=seed)
    known = {
        (child, frozenset(parents)): family_score(cases, child, parents, score)
        for child in "ABCD"
        for size in range(4)
        for parents in itertools.combinations("ABCD".replace(child, ""), size)
    }
    best = max(
        sum(
            max(s for (c, parents), s in known.items() if c == child and parents <= set(order[:at]))
            for at, child in enumerate(order)
        )
        for order in itertools.permutations("ABCD")
    )
    found = bnstudio.discover(cases, score=score)
    own = sum(known[node.name, frozenset(node.parents)] for node in found.network.nodes)
    assert found.score == pytest.approx(own) == pytest.approx(best)
    assert all(found.network.sheet(name).filled.any() for name in found.network)


def test_counts_stand_for_repeated_cases():
    cases = bnstudio.sample(random_network(1), 100)
    counts = np.arange(100) % 4
    weighted = bnstudio.discover(Cases(cases.states, cases.codes, counts))
    repeated = bnstudio.discover(cases.take(np.arange(100).repeat(counts)))
    assert (weighted.arrows, weighted.score) == (repeated.arrows, pytest.approx(repeated.score))


@pytest.mark.parametrize("seed", range(5))
def test_the_rules_hold(seed):
    network = random_network(seed, 6)
    required, forbidden = [("F", "A"), ("E", "F")], network.dag.arrows[::2]
    forbidden = [arrow for arrow in forbidden if arrow not in required]
    cases = bnstudio.sample(network, 1000)
    found = bnstudio.discover(
        cases, network, max_parents=1 + seed % 2, required=required, forbidden=forbidden
    )
    assert set(required) <= set(found.arrows) - found.undecided
    assert set(forbidden).isdisjoint(found.arrows)
    assert max(len(node.parents) for node in found.network.nodes) <= 1 + seed % 2


def test_no_arrow_closes_a_cycle_through_a_node_without_a_column():
    cases = Cases({"A": "xy", "B": "xy"}, [[0, 1] * 20] * 2)
    start = Network([Node("A", ["x", "y"], ["H"]), Node("H", ["h"], ["B"]), Node("B", ["x", "y"])])
    assert bnstudio.discover(cases).arrows == (("A", "B"),)
    assert bnstudio.discover(cases, start).arrows == (("B", "A"),)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"required": [("A", "B"), ("B", "A")]}, "cycle"),
        ({"required": [("A", "B")], "forbidden": [("A", "B")]}, "both required and forbidden"),
        ({"required": [("A", "B")], "max_parents": 0}, "the limit is 0"),
        ({"forbidden": [("A", "Q")]}, 'no column for "Q"'),
        ({"required": ("A", "B")}, "a pair"),
        ({"method": "tan"}, "needs a class"),
        ({"score": "aic"}, "bic or bdeu"),
    ],
)
def test_impossible_choices_are_refused(choices, message):
    with pytest.raises(Error, match=message):
        bnstudio.discover(bnstudio.sample(random_network(0), 20), **choices)


def colliders(arrows):
    joined = set(map(frozenset, arrows))
    pairs = itertools.permutations(arrows, 2)
    return {(a, b, c) for (a, c), (b, d) in pairs if c == d and frozenset((a, b)) not in joined}


@pytest.mark.parametrize("seed", range(40))
def test_undecided_arrows_are_those_that_an_equivalent_structure_turns(seed):
    dag = random_network(seed, 5).dag
    known, turned = dag.arrows[seed % 4 :: 4] if seed % 2 else [], set()
    for order in itertools.permutations(dag.parents):
        other = [tuple(sorted(arrow, key=order.index)) for arrow in dag.arrows]
        if set(known) <= set(other) and colliders(other) == colliders(dag.arrows):
            turned |= set(dag.arrows) - set(other)
    assert undecided_arrows(dag, known) == turned


def test_classifiers():
    cases = bnstudio.sample(random_network(3, 5), 500)
    naive = bnstudio.discover(cases, method="naive-bayes", class_node="C")
    assert set(naive.arrows) == {("C", name) for name in "ABDE"}
    tan = bnstudio.discover(cases, method="tan", class_node="C")
    tree = set(tan.arrows) - set(naive.arrows)
    information = {
        pair: bnstudio.g_test(cases, *pair, "C").statistic
        for pair in itertools.permutations("ABDE", 2)
    }
    trees = [
        t
        for t in itertools.combinations(itertools.combinations("ABDE", 2), 3)
        if networkx.is_tree(networkx.Graph(t))
    ]
    assert sum(map(information.get, tree)) == pytest.approx(
        max(sum(map(information.get, t)) for t in trees)
    )
    assert networkx.is_arborescence(networkx.DiGraph(list(tree)))
    assert tan.undecided == tree


def test_a_structure_is_found_although_no_case_is_complete():
    strong = [[0.85, 0.15], [0.15, 0.85]]
    chain = [Node(b, ["x", "y"], [a], strong) for a, b in itertools.pairwise("ABCDE")]
    network = Network([Node("A", ["x", "y"]), *chain, Node("Apart", ["x", "y"])])
    whole = bnstudio.sample(network, 2000)
    codes = whole.codes.copy()
    codes[np.arange(2000) % 6, np.arange(2000)] = -1
    # That one value is missing depends on another, which must not pass for an arrow.
    codes[5, codes[0] == 1] = -1
    found = bnstudio.discover(Cases(whole.states, codes))
    assert set(map(frozenset, found.arrows)) == set(map(frozenset, network.dag.arrows))
    assert not found.exact
    assert "estimate" in found.summary()


def test_the_command_writes_a_network_with_tables(tmp_path, capsys):
    network = bnstudio.example("wet-grass")
    data, out = tmp_path / "cases.xlsx", tmp_path / "out.bnjson"
    bnstudio.save_cases(bnstudio.sample(network, 1500), data)
    assert main(["discover", str(data), "-o", str(out), "--json"]) == 0
    printed, found = json.loads(capsys.readouterr().out), bnstudio.load(out)
    assert set(map(tuple, printed["arrows"])) == set(found.dag.arrows) == set(network.dag.arrows)
    assert not printed["undecided"]
    for name, beliefs in bnstudio.posteriors(network).items():
        assert dict(bnstudio.ask(found, name)) == pytest.approx(dict(beliefs), abs=0.04)


@pytest.mark.parametrize("score", ["bic", "bdeu"])
@pytest.mark.parametrize("seed", range(8))
def test_bits_and_weighted_passes_give_the_same_gains(seed, score):
    cases = bnstudio.sample(support.random_network(seed), 100 + seed, seed=seed)
    weighted = bnstudio.Cases(cases.states, cases.codes, np.ones(len(cases)))
    one, other = (FamilyScores(each, score, 2, Watching()) for each in (cases, weighted))
    for child in range(len(cases.variables)):
        parents = tuple(range(child))[-2:]
        own, gains = one.around(child, parents)
        assert own == pytest.approx(other.around(child, parents)[0])
        assert gains == pytest.approx(other.around(child, parents)[1], abs=1e-9)
