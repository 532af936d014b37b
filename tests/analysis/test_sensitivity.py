import numpy as np
import pytest

import bnstudio
from bnstudio import Network
from tests.analysis.oracle import chance_of, noisy_or, random_case, some_of
from tests.support import binary

DISEASE = "P(Disease=yes | Test=positive)"


def cases(count):
    for seed in range(count):
        network, given = random_case(seed, 5)
        event = {name: network.states(name)[-1] for name in some_of(network, seed, 2)}
        if chance_of(network, given, event) is not None:
            yield network, given, event, bnstudio.sensitivity(network, event, given)


def test_derivatives_agree_with_finite_differences():
    chance, moving = np.random.default_rng(0), 0
    for network, given, event, found in cases(120):
        assert found.probability == pytest.approx(chance_of(network, given, event), abs=1e-12)
        listed = list(found.parameters)
        for at in chance.permutation(len(listed))[:8]:
            parameter = listed[at]
            step = 1e-6 if parameter.value < 0.5 else -1e-6
            near, far = (
                chance_of(parameter.applied_to(network, parameter.value + n * step), given, event)
                for n in (1, 2)
            )
            slope = (4 * near - far - 3 * found.probability) / (2 * step)
            assert parameter.derivative == pytest.approx(slope, rel=1e-5, abs=1e-7)
            moving += parameter.derivative != 0
    assert moving > 100


def test_reach_lists_exactly_the_changes_that_get_there():
    reached = 0
    for network, given, event, found in cases(50):
        wanted = 0.37 * found.probability + 0.31
        changes = {change[:2] + change[6:7]: change for change in found.reach(wanted)}
        sizes = [abs(change.new_value - change.value) for change in changes.values()]
        assert np.all(np.diff(sizes) > -1e-9)
        for parameter in list(found.parameters)[:10]:
            if change := changes.get(parameter[:2] + parameter[6:7]):
                assert chance_of(change.applied_to(network), given, event) == pytest.approx(wanted)
                reached += 1
            else:
                ends = [chance_of(parameter.applied_to(network, v), given, event) for v in (0, 1)]
                assert None in ends or not min(ends) < wanted < max(ends)
    assert reached > 50


@pytest.mark.parametrize("spread", [0.25, None])
def test_swings_are_exact(spread):
    for network, given, event, found in cases(25):
        for parameter, lowest, highest, *reached in found.swings(spread, 3):
            moved = [parameter.applied_to(network, value) for value in (lowest, highest)]
            assert [chance_of(each, given, event) for each in moved] == pytest.approx(reached)


def test_the_diagnostic_test():
    found = bnstudio.sensitivity(bnstudio.example("diagnostic-test"), DISEASE)
    assert found.probability == pytest.approx(0.045389393, abs=1e-9)
    assert len(found.parameters) == 6
    assert list(found.parameters[1:3]) == list(found.parameters)[1:3]
    assert {change.name: change.new_value for change in found.reach(0.3, distinct=True)} == {
        "P(Disease=yes)": pytest.approx(0.00894188, abs=1e-8),
        "P(Test=positive | Disease=no)": pytest.approx(0.00221889, abs=1e-8),
    }
    assert [change.new_value for change in found.reach(1, distinct=True)] == [0, 1]


def test_the_others_in_a_row_keep_their_proportions():
    network = Network([bnstudio.Node("A", "a b c".split(), table=[0.5, 0.1, 0.4])])
    found = bnstudio.sensitivity(network, {"A": "b"})
    assert {p.state: p.derivative for p in found.parameters} == pytest.approx(
        {"a": -0.2, "b": 1, "c": -1 / 6}
    )
    changed = found.parameters[1].applied_to(network, 0.75)
    assert changed.table("A") == pytest.approx([0.75, 0.05, 0.2])


def test_an_entry_all_but_certain_keeps_its_digits():
    network = Network([bnstudio.Node("A", "a b c".split(), table=[1 - 4e-14, 1e-14, 3e-14])])
    derivatives = {
        p.state: p.derivative for p in bnstudio.sensitivity(network, {"A": "b"}).parameters
    }
    assert derivatives["a"] == pytest.approx(-0.25, rel=1e-12)


def test_evidence_too_unlikely_for_a_float():
    signs = [binary(f"S{at}", ["A"], *[(1e-20, 1e-5), (1e-5, 1e-20)][at % 2]) for at in range(40)]
    given = {sign.name: "true" for sign in signs}
    found = bnstudio.sensitivity(Network([binary("A", [], 0.3), *signs]), {"A": "true"}, given)
    slopes = {parameter.name: parameter.derivative for parameter in found.parameters}
    assert slopes["P(A=true)"] == pytest.approx(1)
    assert slopes["P(S0=true | A=true)"] == pytest.approx(0.3 * 0.7 / 1e-20)


def test_fifty_causes():
    found = bnstudio.sensitivity(noisy_or([0.1] * 50, [0.2] * 50, 0.01), {"E": "yes"})
    slopes = {parameter.name: parameter.derivative for parameter in found.parameters}
    assert slopes["P(E=yes | leak)"] == pytest.approx(0.98**50)
    assert slopes["P(E=yes | only C7=yes)"] == pytest.approx(0.1 * 0.99 * 0.98**49)


def test_bad_questions_are_named():
    network = bnstudio.example("diagnostic-test")
    with pytest.raises(bnstudio.InvalidQuery, match=r"as in P\(Disease=yes\)"):
        bnstudio.sensitivity(network, "Disease")
    with pytest.raises(bnstudio.InvalidQuery, match="from 0 to 1"):
        bnstudio.sensitivity(network, DISEASE).reach(30)


def strong_signs(count):
    signs = [binary(f"S{at}", ["A"], 0.1, 0.001) for at in range(count)]
    return Network([binary("A", [], 0.3), *signs]), {sign.name: "true" for sign in signs}


def test_a_probability_all_but_certain_keeps_its_digits():
    network, given = strong_signs(10)
    ratio = bnstudio.probability(network, {"A": "false"}, given) * 0.3 / 0.7
    assert ratio == pytest.approx(1e-20, rel=1e-9, abs=0)
    found = bnstudio.sensitivity(network, {"A": "true"}, given)
    slopes = {parameter.name: parameter.derivative for parameter in found.parameters}
    assert slopes["P(A=true)"] == pytest.approx(ratio / 0.3**2, rel=1e-9, abs=0)


@pytest.mark.parametrize("distinct", [False, True])
def test_reach_is_right_against_strong_evidence(distinct):
    network, given = strong_signs(7)
    changes = bnstudio.sensitivity(network, {"A": "true"}, given).reach(0.5, distinct=distinct)
    new_values = {change.name: change.new_value for change in changes}
    assert new_values["P(A=true)"] == pytest.approx(1e-14, rel=1e-9, abs=0)
    for change in changes:
        changed = change.applied_to(network)
        assert bnstudio.probability(changed, {"A": "true"}, given) == pytest.approx(0.5)
