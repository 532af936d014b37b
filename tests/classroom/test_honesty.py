"""The classroom gives no number that the model does not support."""

from pathlib import Path

import pytest

import bnstudio
from bnstudio import Conditions, Exercise, Project, example
from tests.support import umbrella

BURGLARY = example("burglary")


@pytest.mark.parametrize(
    ("exercise", "missing"),
    [
        (Exercise("posterior", ["Thief"]), "Thief"),
        (Exercise("posterior", ["Alarm"], order=["Thief"]), "Thief"),
        (Exercise("factor", ["Alarm"], {"Thief": "true"}, order=["Burglary"]), "Thief"),
        (Exercise("classify", ["Alarm"], {"Burglary": "maybe"}), "Burglary=maybe"),
        (Exercise("posterior", ["Alarm"], {}, {"Alarm": "loud"}), "Alarm=loud"),
    ],
)
@pytest.mark.parametrize("answers", [False, True])
def test_a_broken_exercise_is_neither_posed_nor_printed(exercise, missing, answers):
    with pytest.raises(bnstudio.Error, match=f'broken: the network lacks "{missing}"'):
        bnstudio.pose(BURGLARY, exercise)
    project = Project(BURGLARY, exercises=(Exercise("posterior", ["Alarm"]), exercise))
    with pytest.raises(bnstudio.Error, match=f"Question 2 .*broken.*{missing}"):
        bnstudio.handout(project, "sheet.md", answers=answers)
    assert not Path("sheet.md").exists()


def test_filtering_takes_likelihoods_and_interventions():
    network, seen = umbrella(3), {"U1": "true"}
    likelihoods, interventions = {"U2": (0.3, 0.8)}, {"R3": "false"}
    found = bnstudio.over_time(network, Conditions(seen, likelihoods, interventions))
    # By hand: P(R1 | u1) = 9/11, so P(R2 | u1) = 6.9/11; the likelihood is 0.35 against 0.7.
    assert found.filtered[:, 0] == pytest.approx([0.5, 9 / 11, 6.9 / (6.9 + 2 * 4.1), 0])
    assert found.smoothed[2, 0] == pytest.approx(found.filtered[2, 0])
