import math
import warnings

import numpy as np
import pytest

import bnstudio
from bnstudio import ImpossibleEvidence, Network, NoEstimate, Notice
from bnstudio.inference.approximate.audit import Audit
from tests.support import binary, grid, largest_gap, random_evidence, random_network

SAMPLERS = ("rejection", "likelihood-weighting", "gibbs")
ESTIMATES = (*SAMPLERS, "loopy", "mean-field")


@pytest.fixture
def no_second_opinion(monkeypatch):
    """The audit would widen any error that is too small, and so hide it from these tests."""
    monkeypatch.setattr(Audit, "checked", lambda self, result, share: result)


def likely_case(seed, **kind):
    network = random_network(seed, 8, **kind)
    for turn in range(100):
        evidence = random_evidence(network, seed + 1000 * turn)
        try:
            exact = bnstudio.posteriors(network, evidence, method="enumeration")
        except ImpossibleEvidence:
            continue
        if exact.log_evidence > -3.5:
            return network, evidence, exact
    raise AssertionError("no likely evidence")


@pytest.mark.filterwarnings("ignore:The Gibbs chains")
@pytest.mark.parametrize("method", SAMPLERS)
def test_samplers_stay_within_their_stated_error_and_state_no_more_than_needed(
    method, no_second_opinion
):
    scores = []
    for seed in range(40):
        network, evidence, exact = likely_case(seed)
        beliefs = bnstudio.posteriors(network, evidence, method=method, samples=8000, seed=seed)
        assert not beliefs.exact
        assert 0 < beliefs.effective_samples <= 8000 * (1 + 1e-9)
        assert beliefs.log_evidence == pytest.approx(exact.log_evidence, abs=0.3)
        for name in network:
            gaps, errors = (
                beliefs[name].array - exact[name].array,
                beliefs[name].standard_error.array,
            )
            assert (np.abs(gaps) <= 4.5 * errors + 1e-12).all()
            if 0.05 < exact[name].array[0] < 0.95:
                scores.append(gaps[0] / errors[0])
    assert 0.7 < np.std(scores) < 1.3


@pytest.mark.parametrize("method", SAMPLERS)
def test_joint_estimates_and_seeds(method, no_second_opinion):
    network, query = bnstudio.example("asia"), "P(smoke, either | dysp=yes)"
    first, again, other = (
        bnstudio.ask(network, query, method=method, samples=9000, seed=s) for s in (1, 1, 2)
    )
    assert first == again != other
    assert (
        np.abs(first.array - bnstudio.ask(network, query).array) < 4 * first.standard_error.array
    ).all()


@pytest.mark.parametrize("evidence", [{}, {"xray": "yes"}, {"asia": "yes", "dysp": "yes"}])
def test_gibbs_is_not_trapped_by_asias_either(evidence, no_second_opinion):
    network = bnstudio.example("asia")
    answer = bnstudio.ask(network, "either", evidence, method="gibbs")
    assert answer.converged
    assert answer.standard_error["yes"] < 0.015
    assert (
        abs(answer["yes"] - bnstudio.ask(network, "either", evidence)["yes"])
        < 4 * answer.standard_error["yes"]
    )


def rare_explanation():
    """A cause that one case in 10⁹ has, and findings that make it all but certain."""
    nodes = [binary("Cause", [], 1e-9), binary("Copy", ["Cause"], 1, 0)]
    nodes += [binary(f"Sign{n}", ["Copy"], 0.9, 0.01) for n in range(8)]
    return nodes, {node.name: "true" for node in nodes[2:]}


@pytest.mark.parametrize("exact_is_affordable", [True, False])
@pytest.mark.parametrize("method", ["likelihood-weighting", "gibbs"])
def test_a_sampler_that_misses_a_rare_explanation_says_so(method, exact_is_affordable):
    nodes, evidence = rare_explanation()
    limit = None if exact_is_affordable else 1
    with pytest.warns(Notice, match="Do not trust this estimate"):
        answer = bnstudio.ask(
            Network(nodes), "Cause", evidence, method=method, samples=4000, memory_limit=limit
        )
    assert answer["true"] < 0.01
    assert answer.standard_error["true"] > 0.9


@pytest.mark.parametrize("method", ["likelihood-weighting", "gibbs"])
@pytest.mark.parametrize(
    ("limit", "message"), [(None, "exactly 1e-07"), (1, "puts P.e. far higher")]
)
def test_a_missed_explanation_shows_in_the_probability_of_the_evidence(method, limit, message):
    network = Network([binary("D", [], 1e-7), binary("E", ["D"], 1, 1e-12), binary("Q", [], 0.5)])
    with pytest.warns(Notice, match=message):
        bnstudio.ask(network, "Q", {"E": "true"}, method=method, samples=2000, memory_limit=limit)


def test_unlikely_evidence_that_nothing_exact_can_check_gets_a_caution():
    network = Network([binary("D", [], 1e-12), binary("E", ["D"], 1, 1e-6), binary("Q", [], 0.5)])
    with pytest.warns(Notice, match="could have missed"):
        bnstudio.ask(network, "Q", {"E": "true"}, method="likelihood-weighting", memory_limit=1)


def test_belief_propagation_finishes_on_a_chain_longer_than_its_iterations():
    network = Network(
        binary(f"N{n}", [f"N{n - 1}"], 0.999, 0.001) if n else binary("N0", [], 0.5)
        for n in range(400)
    )
    answer = bnstudio.ask(network, "N0", {"N399": "true"}, method="loopy")
    assert answer["true"] == pytest.approx((1 + 0.998**399) / 2)


def test_no_fitting_sample_is_an_error_and_not_a_number():
    nodes, _ = rare_explanation()
    for method in SAMPLERS:
        with pytest.raises(NoEstimate, match=r"fitted the evidence.*possible, but rare"):
            bnstudio.ask(Network(nodes), "Cause", {"Copy": "true"}, method=method, samples=500)


def test_few_effective_samples_are_reported():
    with pytest.warns(Notice, match="effective sample size of only"):
        bnstudio.ask(
            bnstudio.example("burglary"), "P(Burglary | j, m)", method="rejection", samples=9000
        )


@pytest.mark.parametrize("method", ESTIMATES)
def test_impossible_evidence_is_called_impossible(method):
    with pytest.raises(ImpossibleEvidence):
        bnstudio.ask(
            bnstudio.example("asia"),
            "smoke",
            {"tub": "yes", "either": "no"},
            method=method,
            samples=500,
        )


@pytest.mark.parametrize("seed", range(40))
def test_belief_propagation_is_exact_on_polytrees(seed):
    network, evidence, exact = likely_case(seed, polytree=True)
    beliefs = bnstudio.posteriors(network, evidence, method="loopy")
    assert beliefs.converged
    assert largest_gap(beliefs, exact) < 1e-9
    assert beliefs.log_evidence == pytest.approx(exact.log_evidence, abs=1e-9)
    pair = network.variables[:2]
    joint = bnstudio.ask(network, pair, evidence, method="loopy")
    assert joint.array == pytest.approx(bnstudio.ask(network, pair, evidence).array, abs=1e-9)


def test_belief_propagation_on_loops_is_close_and_says_how_close():
    network, evidence = grid(6), {"N5_5": "true", "N2_3": "false"}
    with pytest.warns(Notice, match="no error bound.*exact answer differs by up to 0.0"):
        beliefs = bnstudio.posteriors(network, evidence, method="loopy")
    assert beliefs.converged
    assert 1e-6 < largest_gap(beliefs, bnstudio.posteriors(network, evidence)) < 0.02


def test_running_out_of_iterations_is_reported(monkeypatch):
    monkeypatch.setattr("bnstudio.inference.approximate.loopy.MOST_ITERATIONS", 2)
    monkeypatch.setattr("bnstudio.inference.approximate.factor_graph.MOST_ITERATIONS", 2)
    with pytest.warns(Notice) as caught:
        assert bnstudio.posteriors(grid(4), {"N3_3": "true"}, method="loopy").converged is False
    assert "did not converge" in str(caught[0].message)


@pytest.mark.parametrize("seed", range(30))
def test_mean_field_reaches_a_fixed_point_below_the_true_evidence(seed):
    network, evidence, exact = likely_case(seed, zeros=False)
    with pytest.warns(Notice, match="Mean-field has no error bound"):
        beliefs = bnstudio.posteriors(network, evidence, method="mean-field")
    assert beliefs.converged
    assert beliefs.log_evidence <= exact.log_evidence + 1e-9
    for name in set(network) - set(evidence):
        field = np.zeros(len(network.states(name)))
        for owner in (name, *network.children(name)):
            family = [*network.parents(owner), owner]
            others = [
                part for m in family if m != name for part in (beliefs[m].array, [family.index(m)])
            ]
            field += np.einsum(
                np.log(network.table(owner)), range(len(family)), *others, [family.index(name)]
            )
        assert beliefs[name].array == pytest.approx(np.exp(field) / np.exp(field).sum(), abs=1e-5)


@pytest.mark.parametrize("method", ESTIMATES)
def test_every_estimate_is_finite_and_marked_on_awkward_networks(method):
    for seed in range(25):
        network = random_network(seed, 8)
        with warnings.catch_warnings(action="ignore", category=Notice):
            try:
                beliefs = bnstudio.posteriors(
                    network, random_evidence(network, seed, 0.5), method=method, samples=100
                )
            except (ImpossibleEvidence, NoEstimate):
                continue
        assert math.isfinite(beliefs.log_evidence)
        assert all(sum(answer.values()) == pytest.approx(1) for answer in beliefs.values())
        assert "≈" in repr(beliefs)
