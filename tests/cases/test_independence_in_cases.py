import itertools
import json

import numpy as np
import pytest
from scipy import stats

import bnstudio
from bnstudio import Cases, Network, Node, Notice
from bnstudio.cli import main
from bnstudio.formats.examples import example_named
from bnstudio.graph.separation import connected_to
from bnstudio.learning.independence.g_test import chi_squared_tail, g_test

pytestmark = pytest.mark.filterwarnings("ignore::bnstudio.errors.Notice")


@pytest.mark.parametrize("seed", range(20))
def test_g_squared_agrees_with_scipy(seed):
    chance = np.random.default_rng(seed)
    count, sizes = chance.choice([15, 60, 600]), chance.integers(2, 5, 4)
    codes = np.array([chance.integers(-(seed % 2), size, count) for size in sizes])
    weights = chance.integers(0, 4, count) if seed % 3 else None
    cases = Cases({name: "abcd"[:size] for name, size in zip("XYZW", sizes)}, codes, weights)
    plain = codes if weights is None else codes.repeat(weights, axis=1)
    x, y, z, w = plain[:, (plain >= 0).all(axis=0)]
    statistic = freedom = 0
    for one, other in set(zip(z, w)):
        within = (z == one) & (w == other)
        table = stats.contingency.crosstab(x[within], y[within]).count
        found = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        statistic, freedom = statistic + found.statistic, freedom + found.dof
    test = g_test(cases, "X", "Y", ["Z", "W"])
    assert (test.statistic, test.degrees_of_freedom) == (pytest.approx(statistic), freedom)
    assert test.p_value == pytest.approx(stats.chi2.sf(statistic, freedom) if freedom else 1)
    assert test.total == len(x)


def test_the_tail_agrees_with_scipy_far_out():
    for freedom, times in itertools.product([1, 2, 3, 10, 101, 5000], [1e-6, 0.9, 1.2, 9, 400]):
        expected = stats.chi2.sf(freedom * times, freedom)
        assert chi_squared_tail(freedom * times, freedom) == pytest.approx(expected, 1e-9, 1e-300)


def test_thin_counts_get_a_caution():
    cases = bnstudio.example_cases("smoking")
    assert not bnstudio.g_test(cases, "Smoking", "Cancer").caution
    with pytest.warns(Notice, match="counts are thin"):
        bnstudio.g_test(cases.take(slice(40)), "Smoking", "Cancer", "Genes")


def test_the_smoking_cases_refute_only_the_wrong_story(capsys):
    wrong, right = (str(example_named(name).path) for name in ("smoking", "smoking-direct"))
    data = str(example_named("smoking").cases)

    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    found = run(
        "independent", wrong, "Smoking", "Cancer", "--given", "Genes", "Environment", "--data", data
    )
    assert found["separated"]
    assert found["degrees_of_freedom"] == 4
    assert found["p_value"] == pytest.approx(stats.chi2.sf(found["statistic"], 4), 1e-9, 0)
    tests = run("check-structure", wrong, data)["tests"]
    assert [test["variables"] for test in tests if test["refuted"]] == [["Smoking", "Cancer"]]
    assert run("check-structure", right, data)["refuted"] == 0


def test_a_right_structure_is_seldom_refuted_even_on_thin_counts():
    network = Network(Node(f"V{n}", list("abcdefghij")) for n in range(12))
    checks = [
        bnstudio.check_structure(network, bnstudio.sample(network, 150, seed=s)) for s in range(20)
    ]
    assert sum(bool(check.refuted) for check in checks) <= 3
    assert sum(min(each.test.p_value for each in check.tests) < 0.05 for check in checks) > 15


def test_every_tested_independence_is_implied_and_avoids_hidden_nodes():
    network = bnstudio.example("asia")
    cases = bnstudio.sample(network, 20_000).only(network.variables[:5] + network.variables[6:])
    tests = [each.test for each in bnstudio.check_structure(network, cases).tests]
    assert all(bnstudio.independent(network, t.one, t.other, t.given) for t in tests)
    separable = {
        frozenset(pair)
        for pair in itertools.combinations(cases.variables, 2)
        for size in range(4)
        for given in itertools.combinations(set(cases.variables) - set(pair), size)
        if connected_to(network.dag, pair[0], given).isdisjoint(pair[1:])
    }
    assert {frozenset((test.one, test.other)) for test in tests} == separable
