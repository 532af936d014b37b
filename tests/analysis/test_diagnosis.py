"""Networks with hundreds of findings, or of noisy symptoms, against closed forms."""

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, NoisyMax
from tests.support import binary

PRIOR, LEAK, SMALL = 0.05, 0.01, 10**7


def two_layers(diseases=40, symptoms=150):
    """Also the chance that each disease fails to cause each symptom."""
    chance, misses = np.random.default_rng(0), np.ones((symptoms, diseases))
    nodes = [binary(f"D{at}", [], PRIOR) for at in range(diseases)]
    for at, row in enumerate(misses):
        causes = chance.choice(diseases, chance.integers(2, 8), replace=False)
        row[causes] = chance.uniform(0.5, 0.95, len(causes))
        noisy = NoisyMax([[[1 - q, q], [0, 1]] for q in row[causes]], [LEAK, 1 - LEAK])
        parents = [f"D{cause}" for cause in causes]
        nodes.append(bnstudio.Node(f"S{at}", ["true", "false"], parents, noisy=noisy))
    return Network(nodes), misses


def given_absent(misses):
    ill = PRIOR * misses.prod(axis=0)
    return ill / (ill + 1 - PRIOR)


def test_absent_symptoms_do_not_join_their_causes():
    network, misses = two_layers()
    engine = bnstudio.Engine(network, memory_limit=SMALL)
    for count in (150, 100):
        absent = {f"S{at}": "false" for at in range(count)}
        expected = pytest.approx(given_absent(misses[:count]))
        for found in (
            bnstudio.posteriors(network, absent, memory_limit=SMALL),
            engine.posteriors(absent),
        ):
            assert [found[f"D{at}"]["true"] for at in range(40)] == expected


def test_the_effect_of_each_absent_symptom():
    network, misses = two_layers()
    absent = {f"S{at}": "false" for at in range(150)}
    effects = bnstudio.why(network, "P(D0=true)", absent, memory_limit=SMALL).effects
    assert len(effects) == 150
    for effect in effects:
        at = int(effect.variable[1:])
        assert effect.without == pytest.approx(given_absent(np.delete(misses, at, 0))[0])
        assert effect.alone == pytest.approx(given_absent(misses[[at]])[0])


def test_information_from_many_symptoms():
    def entropy(p):
        return -p * np.log2(p) - (1 - p) * np.log2(1 - p)

    network, misses = two_layers()
    well = (1 - LEAK) * (1 - PRIOR + PRIOR * misses[:, 1:]).prod(axis=1)
    ill = well * misses[:, 0]
    left = PRIOR * entropy(ill) + (1 - PRIOR) * entropy(well)
    expected = entropy(PRIOR * ill + (1 - PRIOR) * well) - left
    found = bnstudio.inform(network, "D0", memory_limit=SMALL)
    assert [found[f"S{at}"] for at in range(150)] == pytest.approx(expected, abs=1e-12)


def test_effects_of_findings_too_many_for_a_float():
    signs = [binary(f"S{at}", ["A"], *[(0.1, 0.2), (0.2, 0.1)][at % 2]) for at in range(1000)]
    given = {sign.name: "true" for sign in signs}
    effects = bnstudio.why(Network([binary("A", [], 0.5), *signs]), "P(A=true)", given).effects
    without = {effect.variable: effect.without for effect in effects}
    assert [without[name] for name in given] == pytest.approx([2 / 3, 1 / 3] * 500)


def test_effects_where_findings_on_parents_must_stay_sliced():
    """Left whole, the observed roots would all be joined through their children."""
    roots = [binary(f"R{at}", [], 0.5) for at in range(24)]
    pairs = [
        binary(f"P{a}_{b}", [f"R{a}", f"R{b}"], 0.4, 0.5, 0.5, 0.6)
        for a in range(24)
        for b in range(a)
    ]
    given = {node.name: "true" for node in (*roots[1:], *pairs)}
    network = Network([*roots, *pairs])
    for effect in bnstudio.why(network, "P(R0=true)", given).effects[::40]:
        rest = {name: state for name, state in given.items() if name != effect.variable}
        assert effect.without == pytest.approx(bnstudio.probability(network, {"R0": "true"}, rest))
