"""Every exact method against enumeration, and enumeration against exact arithmetic."""

import itertools
import math

import networkx
import numpy as np
import pytest

import bnstudio
from bnstudio import ImpossibleEvidence, Network, Node
from bnstudio.inference.catalogue import METHODS
from bnstudio.inference.conflict import minimal_conflict_error
from bnstudio.inference.exact import planned_query
from bnstudio.inference.methods import posteriors_of
from bnstudio.inference.solver import InferenceOptions
from tests.support import Watching, brute_force, largest_gap, random_evidence, random_network

SEEDS = range(120)


@pytest.fixture(params=["floats", "logarithms"])
def arithmetic(request, monkeypatch):
    if request.param == "logarithms":
        monkeypatch.setattr(planned_query, "SMALLEST_TRUSTED", 2)
        monkeypatch.setattr("bnstudio.inference.exact.arithmetic._LOG_CHUNK", 16)


def outcome(compute, *arguments, **options):
    try:
        return compute(*arguments, **options)
    except ImpossibleEvidence:
        return None


def assert_agree(found, expected):
    assert (found is None) == (expected is None)
    if expected is not None:
        assert list(found) == list(expected)
        assert largest_gap(found, expected) < 1e-12
        assert found.log_evidence == pytest.approx(expected.log_evidence, abs=1e-12)


@pytest.mark.parametrize("seed", range(60))
def test_enumeration_is_the_sum_over_all_cases(seed):
    network = random_network(seed, 6)
    evidence, targets = random_evidence(network, seed), network.variables[:2]
    totals = brute_force(network, targets, evidence)
    answer = outcome(bnstudio.ask, network, targets, evidence, method="enumeration")
    if total := sum(totals.values()):
        assert [answer[key] for key in totals] == pytest.approx(
            [p / total for p in totals.values()], abs=1e-12
        )
        assert answer.log_evidence == pytest.approx(math.log(total), abs=1e-12)
    else:
        assert answer is None


@pytest.mark.parametrize("seed", SEEDS)
def test_all_posteriors(seed, arithmetic):
    polytree = seed % 3 == 0
    network = random_network(seed, 11, polytree=polytree)
    evidence = random_evidence(network, seed)
    expected = outcome(bnstudio.posteriors, network, evidence, method="enumeration")
    for method in ("auto", "elimination", "junction-tree", *["sum-product"] * polytree):
        assert_agree(outcome(bnstudio.posteriors, network, evidence, method=method), expected)


@pytest.mark.filterwarnings("ignore:The order skips")
@pytest.mark.parametrize("seed", SEEDS)
def test_joint_queries_in_any_order(seed, arithmetic):
    chance = np.random.default_rng(seed)
    network = random_network(seed, 11, polytree=seed % 3 == 0)
    evidence = random_evidence(network, seed)
    targets = chance.permutation(network.variables)[: chance.integers(1, 4)].tolist()
    expected = outcome(bnstudio.ask, network, targets, evidence, method="enumeration")
    order = chance.permutation(network.variables).tolist()
    choices = [{}, {"method": "elimination", "order": order}, {"method": "junction-tree"}]
    for options in choices + [{"method": "sum-product"}] * (seed % 3 == 0):
        found = outcome(bnstudio.ask, network, targets, evidence, **options)
        assert (found is None) == (expected is None)
        if expected is not None:
            assert np.abs(found.array - expected.array).max() < 1e-12
            assert found.log_evidence == pytest.approx(expected.log_evidence, abs=1e-12)
    assert_agree(
        outcome(bnstudio.posteriors, network, evidence, variables=targets, order=order),
        outcome(bnstudio.posteriors, network, evidence, variables=targets, method="enumeration"),
    )


@pytest.mark.parametrize("seed", range(40))
def test_an_engine_follows_changing_findings_and_numbers(seed, arithmetic):
    network, chance = random_network(seed, 11), np.random.default_rng(seed)
    engine, evidence = bnstudio.Engine(network), {}
    earlier = []
    for _ in range(15):
        for name in chance.choice(network.variables, chance.choice([0, 1, 1, 1, 3])).tolist():
            if chance.random() < 0.2:
                node = network.node(name)
                table = chance.dirichlet(np.ones(len(node.states)), network.shape(name)[:-1])
                engine.network = network = network.with_nodes(
                    Node(name, node.states, node.parents, table)
                )
            elif evidence.pop(name, None) is None:
                evidence[name] = str(chance.choice(network.states(name)))
        expected = outcome(bnstudio.posteriors, network, evidence, method="enumeration")
        earlier.append((outcome(engine.posteriors, evidence), expected))
    for found, expected in earlier:
        assert_agree(found, expected)


@pytest.mark.parametrize("seed", range(12))
def test_large_tables(seed, monkeypatch):
    """Sizes at which the planner weighs pairs, and tensors are summed one by one."""
    monkeypatch.setattr("bnstudio.inference.exact.plan._SMALLEST_WEIGHED", 0)
    monkeypatch.setattr("bnstudio.inference.exact.marginals._LARGEST_GATHERED", 3)
    network = random_network(seed, 14, zeros=False)
    engine = bnstudio.Engine(network)
    for turn in range(3):
        evidence = random_evidence(network, seed + turn)
        expected = bnstudio.posteriors(network, evidence, method="enumeration")
        assert_agree(engine.posteriors(evidence), expected)


@pytest.mark.parametrize("stop_at", range(12))
def test_a_cancelled_engine_gives_right_answers_afterwards(stop_at, monkeypatch):
    monkeypatch.setattr("bnstudio.inference.exact.execution._WORK_BETWEEN_CHECKPOINTS", 0)
    network, calls = bnstudio.example("asia"), itertools.count()
    engine = bnstudio.Engine(network)

    @Watching
    def job():
        if next(calls) == stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        engine.beliefs({"xray": "yes"}, job)
    for evidence in ({"dysp": "no"}, {"xray": "yes"}):
        assert_agree(
            engine.posteriors(evidence),
            bnstudio.posteriors(network, evidence, method="enumeration"),
        )


@pytest.mark.parametrize("seed", range(60))
def test_junction_tree(seed, arithmetic):
    network = random_network(seed, 9, zeros=seed % 2 == 0)
    evidence = random_evidence(network, seed)
    if (tree := outcome(bnstudio.junction_tree, network, evidence)) is None:
        assert outcome(bnstudio.posteriors, network, evidence, method="enumeration") is None
        return
    graph = networkx.Graph(list(tree.separators))
    graph.add_nodes_from(range(len(tree.cliques)))
    scopes = [set(clique.variables) for clique in tree.cliques]
    assert networkx.is_tree(graph)
    assert not any(a <= b for a, b in itertools.permutations(scopes, 2))
    assert sorted(name for clique in tree.cliques for name in clique.tables) == sorted(network)
    for name in set().union(*scopes):
        assert networkx.is_connected(graph.subgraph(n for n in graph if name in scopes[n]))
    for (a, b), separator in tree.separators.items():
        assert set(separator) == scopes[a] & scopes[b]
        product = tree.message(a, b).array * tree.message(b, a).array
        if separator:
            joint = bnstudio.ask(network, separator, evidence, method="enumeration")
            assert product == pytest.approx(joint.array * math.exp(joint.log_evidence), abs=1e-12)
    for at, (sender, receiver) in enumerate(tree.schedule):
        assert {(n, sender) for n in graph[sender] if n != receiver} <= set(tree.schedule[:at])


def is_possible(network, evidence, names):
    seen = {name: evidence[name] for name in names}
    try:
        posteriors_of(network, (), seen, InferenceOptions("enumeration"), narrow=False)
    except bnstudio.ImpossibleEvidence:
        return False
    return True


def impossible_cases():
    for seed in itertools.count():
        network = random_network(seed, 10)
        evidence = random_evidence(network, seed, share=0.8)
        if not is_possible(network, evidence, evidence):
            yield network, evidence


def test_the_findings_blamed_are_impossible_and_none_can_be_spared():
    for network, evidence in itertools.islice(impossible_cases(), 40):
        blamed = set(minimal_conflict_error(network, evidence).findings)
        assert not is_possible(network, evidence, blamed)
        assert all(is_possible(network, evidence, blamed - {name}) for name in blamed)


def test_sum_product_refuses_a_loop():
    with pytest.raises(bnstudio.InvalidQuery, match="needs a polytree"):
        bnstudio.posteriors(bnstudio.example("asia"), method="sum-product")


def test_an_empty_network():
    for method in METHODS.keys() - {"mean-field"}:
        beliefs = bnstudio.posteriors(Network(), method=method)
        assert (dict(beliefs), beliefs.log_evidence) == ({}, 0)
    assert dict(bnstudio.Engine(Network()).posteriors()) == {}
    assert bnstudio.junction_tree(Network()).cliques == ()
    assert bnstudio.cost(Network()).steps == ()
