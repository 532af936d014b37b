"""Information, effects, arrows, conflicts and scenarios."""

import itertools

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.inference import conflict
from bnstudio.model.conditions import Conditions
from tests.analysis.oracle import (
    chance_of,
    marginal,
    noisy_or,
    random_case,
    some_of,
)
from tests.noisy import weighted_joint
from tests.support import binary, random_evidence, random_network


def entropy(table):
    return -sum(p * np.log2(p) for p in table.flat if p)


def possible_cases(count):
    for seed in range(count):
        network, given = random_case(seed)
        if weighted_joint(network, given).any():
            yield network, given, some_of(network, seed)[0]


def test_information_agrees_with_the_joint():
    for network, given, target in possible_cases(100):
        found = bnstudio.inform(network, target, given)
        assert set(found) == set(network) - {target, *given.evidence, *given.interventions}
        assert np.all(np.diff(list(found.values())) < 1e-12)
        assert found.entropy == pytest.approx(entropy(marginal(network, given, [target])))
        for name, bits in found.items():
            pair = marginal(network, given, [target, name])
            expected = entropy(pair.sum(0)) + entropy(pair.sum(1)) - entropy(pair)
            assert bits == pytest.approx(expected, abs=1e-12)


def test_effects_agree_with_the_joint():
    for network, given, target in possible_cases(60):
        found = bnstudio.why(network, target, given)
        event = {target: found.state}
        assert found.posterior == pytest.approx(chance_of(network, given, event))
        assert found.prior == pytest.approx(chance_of(network, Conditions(), event))
        assert {effect.variable for effect in found.effects} == set(given.variables)
        for name, _, without, alone, change in found.effects:
            assert without == pytest.approx(chance_of(network, given.without([name]), event))
            others = set(given.variables) - {name}
            assert alone == pytest.approx(chance_of(network, given.without(others), event))
            assert without is None or change == pytest.approx(found.posterior - without)


def test_explaining_away():
    wet = binary("W", ["R", "S"], 0.99, 0.9, 0.9, 0)
    network = Network([binary("R", [], 0.25), binary("S", [], 0.5), wet])
    changes = {e.variable: e.change for e in bnstudio.why(network, "P(r | w, s)").effects}
    assert changes == pytest.approx({"S": 11 / 41 - 7 / 17, "W": 11 / 41 - 1 / 4})


def test_arrow_strengths_are_the_largest_distance_between_rows():
    for network in [*map(random_network, range(20)), noisy_or([0.5] * 3, [0.2, 0.9, 0.5], 0.1)]:
        found = bnstudio.arrow_strengths(network)
        assert set(found) == set(network.dag.arrows)
        for (parent, child), strength in found.items():
            table, axis = network.table(child), network.parents(child).index(parent)
            pairs = itertools.product(np.ndindex(table.shape[:-1]), repeat=2)
            assert strength == pytest.approx(
                max(
                    np.maximum(table[a] - table[b], 0).sum()
                    for a, b in pairs
                    if a[:axis] + a[axis + 1 :] == b[:axis] + b[axis + 1 :]
                )
            )


def test_a_conflict_is_as_small_as_any():
    conflicts = 0
    for seed in range(150):
        network, given = random_case(seed, 7)
        given = Conditions(random_evidence(network, seed, 0.9)) | given
        found = bnstudio.conflict(network, given)
        assert (found is None) == weighted_joint(network, given).any()
        if found:
            conflicts += 1
            assert found.smallest
            assert not weighted_joint(network, found.conditions).any()
            seen = Conditions(given.evidence, given.likelihoods).variables
            size = len({*found.conditions.evidence, *found.conditions.likelihoods})
            for fewer in itertools.combinations(seen, size - 1):
                kept = given.without(set(seen) - set(fewer))
                assert weighted_joint(
                    network, Conditions(kept.evidence, kept.likelihoods, given.interventions)
                ).any()
    assert conflicts > 30


def two_conflicts():
    """X and Y conflict, and so do A, B, C and D, which dropping runs of findings leads to."""
    all_three = binary("D", ["A", "B", "C"], 0, *[0.5] * 7)
    roots = [binary(name, [], 0.5) for name in "XABCFG"]
    network = Network([*roots, all_three, binary("Y", ["X"], 0, 0.5)])
    return network, dict.fromkeys("XYFGABCD", "true")


def test_a_smaller_conflict_beats_an_irreducible_one(monkeypatch):
    network, evidence = two_conflicts()
    assert bnstudio.conflict(network, evidence).terms == ["X=true", "Y=true"]
    monkeypatch.setattr(conflict, "_WORK_TO_PROVE", 0)
    found = bnstudio.conflict(network, evidence)
    assert (len(found.terms), found.smallest, found.irreducible) == (4, False, True)
    assert "a smaller set may exist" in repr(found)


def test_a_conflict_names_only_the_interventions_that_matter():
    network, _ = two_conflicts()
    with pytest.raises(bnstudio.ImpossibleEvidence, match=r": Y=true and do\(X=true\) cannot"):
        bnstudio.inform(network, "B", {"Y": "true", "C": "true"}, do={"X": "true", "A": "true"})


def test_scenarios_are_saved_and_compared():
    project = bnstudio.add_scenario(bnstudio.example("cloudy"), "Seen", {"Sprinkler": "true"})
    project = bnstudio.add_scenario(project, "=Done", do={"Sprinkler": "true"})
    bnstudio.save(project, "saved.bnjson")
    found = bnstudio.compare_scenarios(bnstudio.load_project("saved.bnjson"), "Wet")
    assert next(found.rows()) == ("Wet", "true", pytest.approx([0.927, 0.945]))
    assert found.csv().startswith("variable,state,Seen,'=Done\n")


def test_an_impossible_scenario_spoils_no_other():
    network = Network([Node("A", ["a", "b"], table=[1, 0])])
    with pytest.warns(bnstudio.Notice, match='"Never".*A=b has probability 0'):
        found = bnstudio.compare_scenarios(network, (), {"Never": {"A": "b"}, "Prior": {}})
    assert list(found.rows()) == [("A", "a", [None, 1]), ("A", "b", [None, 0])]


def test_arrow_strengths_say_when_a_table_is_not_filled_in():
    network = Network([binary("A", [], 0.5), Node("B", ["yes", "no"], ["A"])])
    with pytest.warns(bnstudio.Notice, match='"B" is not filled in'):
        assert bnstudio.arrow_strengths(network) == {("A", "B"): 0}
