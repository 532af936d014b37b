import math

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.analysis.mpe import wide_noisy
from bnstudio.inference.exact import arithmetic
from tests.analysis.oracle import chance_of, marginal, noisy_or, random_case, some_of
from tests.support import TF, binary, grid, umbrella


def check_against_the_joint(seed, targets):
    network, given = random_case(seed)
    targets = some_of(network, seed, 4) if targets else ()
    table = marginal(network, given, targets or network)
    if table is None:
        with pytest.raises(bnstudio.ImpossibleEvidence):
            bnstudio.mpe(network, given, targets=targets)
        return
    found = bnstudio.mpe(network, given, targets=targets)
    assert list(found) == list(targets or network)
    assert found.probability == pytest.approx(table.max(), rel=1e-9), seed
    assert chance_of(network, given, found) == pytest.approx(table.max(), rel=1e-9), seed


@pytest.mark.parametrize("targets", [False, True])
def test_agrees_with_the_joint(targets):
    for seed in range(150):
        check_against_the_joint(seed, targets)


@pytest.mark.parametrize("targets", [False, True])
def test_the_paths_for_large_cases_agree_with_the_joint(targets, monkeypatch):
    monkeypatch.setattr(wide_noisy, "MOST_EXPANDED", 1)
    monkeypatch.setattr(arithmetic, "_FEW_TERMS", 0)
    for seed in range(150):
        check_against_the_joint(seed, targets)


def test_asia_is_most_probably_well():
    found = bnstudio.mpe(bnstudio.example("asia"))
    assert set(found.values()) == {"no"}
    assert found.probability == pytest.approx(0.29036197575, abs=1e-11)


def test_the_joint_best_is_not_each_variables_best():
    network = Network([binary("A", [], 0.4), binary("B", ["A"], 1, 0.5)])
    assert bnstudio.mpe(network) == {"A": "true", "B": "true"}
    assert bnstudio.mpe(network, targets="A") == {"A": "false"}


def test_a_tie_goes_to_the_first_states():
    network = Network([binary("A", [], 0.5), binary("B", ["A"], 0.5, 0.5)])
    assert bnstudio.mpe(network) == {"A": "true", "B": "true"}


def test_a_long_chain_does_not_underflow():
    days = 1200
    found = bnstudio.mpe(umbrella(days), {f"U{day}": "true" for day in range(1, days + 1)})
    assert set(found.values()) == {"true"}
    log_joint = math.log(0.5) + days * math.log(0.7 * 0.9)
    assert found.log_probability + found.log_evidence == pytest.approx(log_joint)


def test_a_sum_that_underflows_is_redone():
    signs = [binary(f"S{at}", ["H"], *[(1e-20, 1e-5), (1e-5, 1e-20)][at % 2]) for at in range(40)]
    network = Network([binary("T", [], 0.3), binary("H", ["T"], 0.9, 0.2), *signs])
    found = bnstudio.mpe(network, {sign.name: "true" for sign in signs}, targets="T")
    assert (found["T"], found.probability) == ("false", pytest.approx(0.7))


@pytest.mark.parametrize("common", [None, 0.6])
def test_fifty_causes(common):
    """With equal priors, the best k causes are the k strongest."""
    strengths = np.random.default_rng(0).uniform(0.02, 0.3, 50)
    network = noisy_or([0.45] * 50, strengths, 0.01, common)
    strongest = np.argsort(-strengths)
    scores = [
        0.45**k * 0.55 ** (50 - k) * (1 - 0.99 * np.prod(1 - strengths[strongest[:k]]))
        for k in range(51)
    ]
    given = {"E": "yes"} | ({"G": "yes"} if common else {})
    found = bnstudio.mpe(network, given)
    active = {name for name, state in found.items() if state == "yes"} - given.keys()
    assert len(active) > 1
    assert active == {f"C{at}" for at in strongest[: np.argmax(scores)]}
    assert found.probability * math.exp(found.log_evidence) == pytest.approx(
        max(scores) * (common or 1)
    )
    assert bnstudio.mpe(network)["E"] == "no"
    assert set(bnstudio.mpe(network, {"E": "no"}).values()) == {"no"}


def test_what_is_too_costly_is_refused():
    with pytest.raises(bnstudio.TooCostly, match="fewer"):
        bnstudio.mpe(grid(14), memory_limit=10**5)
    chained = noisy_or([0.3] * 50, [0.5] * 50, 0.01).with_nodes(
        *(Node(f"C{at}", ("yes", "no"), [f"C{at - 1}"]) for at in range(1, 50))
    )
    with pytest.raises(bnstudio.TooCostly):
        bnstudio.mpe(chained, {"E": "yes"})


def test_a_table_not_filled_in_is_reported():
    with pytest.warns(bnstudio.Notice, match='"A" is not filled in'):
        bnstudio.mpe(Network([Node("A", TF)]))
