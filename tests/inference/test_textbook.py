"""The textbook's algorithms against exact arithmetic, and the fast engine against them."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest

import bnstudio
from bnstudio.inference.textbook.elimination import elimination_ask
from bnstudio.inference.textbook.enumeration import enumeration_ask
from bnstudio.inference.textbook.factor import make_factor, normalise, pointwise_product
from bnstudio.inference.textbook.junction_tree import junction_tree
from bnstudio.model.definitions.registry import KINDS
from bnstudio.model.numbers import as_typed
from tests.classroom.mixed import mixed_network
from tests.noisy import noisy_network
from tests.support import brute_force, random_network

NETWORKS = {"tables": random_network, "noisy": noisy_network, "every kind": mixed_network}


def possible_evidence(network, rng):
    """Part of one simulated case, leaving at least one variable unobserved."""
    case = {}
    for name in network.dag.topological_order:
        row = network.table(name)[tuple(case[parent] for parent in network.parents(name))]
        [case[name]] = rng.choices(range(len(row)), row)
    seen = rng.sample(network.variables, rng.randrange(len(network)) // 2)
    return {name: network.states(name)[case[name]] for name in seen}


def by_junction_tree(network, evidence, order, number):
    """P(variable, e) for each unobserved variable."""
    tree = junction_tree(
        [make_factor(v, evidence, network, number) for v in network], order, network
    )
    for sender, receiver in tree.schedule:
        tree.send(sender, receiver)
    return {variable: tree.marginal(step, [variable]) for step, variable in enumerate(order)}


@pytest.mark.parametrize("number", [float, Decimal, as_typed])
@pytest.mark.parametrize("ask", [enumeration_ask, elimination_ask])
def test_the_burglary_query_of_russell_and_norvig(ask, number):
    calls = {"JohnCalls": "true", "MaryCalls": "true"}
    found = ask("Burglary", calls, bnstudio.example("burglary"), number).values
    assert [round(float(value), 3) for value in found] == [0.284, 0.716]
    assert type(found[0]) is type(number(0.5))


@pytest.mark.parametrize("seed", range(30))
def test_in_fractions_the_three_methods_agree_exactly(seed):
    network, rng = random_network(seed, 6), random.Random(seed)
    evidence = possible_evidence(network, rng)
    order = [variable for variable in network if variable not in evidence]
    rng.shuffle(order)
    for target, joint in by_junction_tree(network, evidence, order, Fraction).items():
        expected = list(normalise(joint).values)
        assert list(enumeration_ask(target, evidence, network, Fraction).values) == expected
        assert list(elimination_ask(target, evidence, network, Fraction, order).values) == expected
        assert list(joint.values) == pytest.approx(
            [*brute_force(network, [target], evidence).values()]
        )


@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
@pytest.mark.parametrize("kind", NETWORKS)
@pytest.mark.parametrize("seed", range(40))
def test_the_engine_agrees_with_the_textbook(kind, seed):
    network, rng = NETWORKS[kind](seed), random.Random(seed)
    engine = bnstudio.Engine(network)
    for _ in range(3):
        evidence = possible_evidence(network, rng)
        beliefs = engine.posteriors(evidence)
        joint = pointwise_product(make_factor(v, evidence, network) for v in network)
        assert math.exp(beliefs.log_evidence) == pytest.approx(joint.values.sum(), rel=1e-10)
        for target in joint.variables:
            expected = pytest.approx(
                list(elimination_ask(target, evidence, network).values), abs=1e-12
            )
            assert list(beliefs[target].array) == expected
            assert list(bnstudio.ask(network, target, evidence).array) == expected


def test_the_random_networks_hold_every_kind():
    kinds = {type(node.definition) for seed in range(40) for node in mixed_network(seed).nodes}
    assert kinds == set(KINDS)
