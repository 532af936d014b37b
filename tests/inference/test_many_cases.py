"""Many cases at once, against the full joint table and against the engine's single answers."""

import math

import numpy as np
import pytest

import bnstudio
from bnstudio import Network
from bnstudio.inference.batched import batch_inference, case_group_plan
from bnstudio.inference.batched.batch_inference import BatchInference
from bnstudio.inference.compile.compiler import compile_network
from bnstudio.model.cases import Cases
from tests.support import SHARED, TF, binary, grid, needs_shared, random_network, umbrella


def any_cases(network, seed, count=24):
    """Any states at all, so some are impossible. Columns are full, holed, or absent."""
    chance = np.random.default_rng(seed)
    kept = [name for name in network if chance.random() < 0.8] or [network.variables[0]]
    codes = np.array([chance.integers(len(network.states(v)), size=count) for v in kept])
    codes[chance.random(codes.shape) < chance.choice([0, 0.4], (len(kept), 1))] = -1
    return Cases({v: network.states(v) for v in kept}, codes, chance.uniform(0.5, 2, count))


def joint_with(network, evidence):
    operands = []
    for name in network:
        operands += (
            network.table(name),
            [network.numbers[v] for v in (*network.parents(name), name)],
        )
    for name, state in evidence.items():
        operands += np.array(network.states(name)) == state, [network.numbers[name]]
    return np.einsum(*operands, list(range(len(network))))


def solved(network, cases, target=None):
    many = BatchInference(compile_network(network), cases, network.numbers.get(target))
    numbers = many.cells.joined()
    counts, logs = np.zeros(len(numbers)), np.full(len(cases), np.nan)
    posteriors = np.full((len(cases), len(network.states(target)) if target else 1), np.nan)
    for chunk in many.chunks(numbers, None if target else counts):
        logs[chunk.cases], posteriors[chunk.cases] = chunk.log_likelihoods, chunk.posteriors.T
    tables = {network.variables[v]: many.cells.table(counts, v) for v in many.cells.variables}
    return logs, posteriors, tables


@pytest.fixture(params=["together", "in groups", "in logarithms"])
def _every_way(request, monkeypatch):
    if request.param == "in groups":
        monkeypatch.setattr(batch_inference, "_WORK_OF_A_STEP", -1)
        monkeypatch.setattr(batch_inference, "_WORK_OF_PLANNING_A_STEP", 0)
    if request.param == "in logarithms":
        monkeypatch.setattr(case_group_plan, "SMALLEST_TRUSTED", 0.05)


@pytest.mark.usefixtures("_every_way")
def test_likelihoods_counts_and_posteriors_match_the_joint_table():
    for seed in range(25):
        network = random_network(seed)
        cases, target = any_cases(network, seed, 12), network.variables[seed % len(network)]
        logs, _, counts = solved(network, cases)
        _, posteriors, _ = solved(network, cases, target)
        expected = {name: np.zeros(table.shape) for name, table in counts.items()}
        for case, weight in enumerate(cases.weights):
            evidence = cases.evidence(case)
            joint = joint_with(network, evidence)
            assert math.exp(logs[case]) == pytest.approx(joint.sum(), rel=1e-12, abs=0)
            for name in network.dag.with_ancestors(evidence) if joint.any() else ():
                family = [network.numbers[v] for v in (*network.parents(name), name)]
                expected[name] += weight * np.einsum(joint, range(joint.ndim), family) / joint.sum()
            evidence.pop(target, None)
            joint = joint_with(network, evidence)
            marginal = np.einsum(joint, range(joint.ndim), [network.numbers[target]])
            np.testing.assert_allclose(posteriors[case], marginal / (joint.sum() or 1), atol=1e-12)
        for name, table in counts.items():
            np.testing.assert_allclose(table, expected[name], atol=1e-11)


def test_a_state_that_falls_far_behind_comes_back():
    signs = [binary(f"S{n}", ["C"], 0.999, 0.001) for n in range(800)]
    network = Network([binary("C", [], 0.3), *signs])
    codes = np.array([[0] * 400 + [1] * 400, [0] * 401 + [1] * 399, [0] + [-1] * 799]).T
    cases = Cases({sign.name: TF for sign in signs}, codes)
    logs, posteriors, _ = solved(network, cases, "C")
    odds = 3 / 7 * 999.0 ** np.array([0, 2, 1])
    np.testing.assert_allclose(posteriors[:, 0], odds / (1 + odds), rtol=1e-9)
    assert logs[0] == pytest.approx(400 * math.log(0.999 * 0.001))
    assert solved(network, cases)[2]["C"][0] == pytest.approx((odds / (1 + odds)).sum())


def test_a_long_chain_of_hidden_nodes_does_not_underflow():
    network = umbrella(800)
    cases = bnstudio.sample(network, 3).only(f"U{day}" for day in range(1, 801))
    logs, posteriors, _ = solved(network, cases, "R400")
    answer = bnstudio.ask(network, "R400", cases.evidence(2))
    assert logs[2] == pytest.approx(answer.log_evidence) and logs[2] < math.log(1e-200)
    np.testing.assert_allclose(posteriors[2], answer.array)


def test_findings_cut_up_a_network_that_no_one_plan_could_serve():
    network = grid(32)
    cases = bnstudio.sample(network, 30, missing=0.1)
    evidence = {v: s for v, s in cases.evidence(29).items() if v != "N5_5"}
    expected = bnstudio.ask(network, "N5_5", evidence).array
    np.testing.assert_allclose(solved(network, cases, "N5_5")[1][29], expected)


def test_a_case_that_is_too_costly_is_named():
    cases = Cases({"N39_39": TF}, [[-1, 0]], row_numbers=[4, 5])
    with pytest.raises(bnstudio.TooCostly, match="row 5"):
        solved(grid(40), cases, "N0_0")


@needs_shared
@pytest.mark.parametrize("name", ["hailfinder", "water"])
def test_real_networks_agree_with_single_answers(name):
    network = bnstudio.load(SHARED / "networks" / f"{name}.bif.gz")
    cases, target = bnstudio.sample(network, 12, missing=0.5), network.variables[10]
    logs, posteriors, _ = solved(network, cases, target)
    for case in (0, 11):
        answer = bnstudio.ask(
            network, target, {v: s for v, s in cases.evidence(case).items() if v != target}
        )
        np.testing.assert_allclose(posteriors[case], answer.array, atol=1e-12)
        assert logs[case] == pytest.approx(answer.log_evidence)
