"""What the commands do with a file's saved evidence, its scenarios and its empty rows."""

from dataclasses import replace

import pytest

import bnstudio
from bnstudio import Conditions, Network, Node, Project

NO_YES = "no", "yes"
ASIA = bnstudio.example("asia")


@pytest.fixture
def saved(tmp_path):
    scenarios = {
        "Smoker": Conditions({"smoke": "yes"}),
        "Abroad": Conditions({"asia": "yes"}),
        "Old": Conditions({"xray": "yes"}, broken=["age=old"]),
    }
    project = replace(Project(ASIA).under(Conditions({"smoke": "yes"})), scenarios=scenarios)
    bnstudio.save(project, file := str(tmp_path / "asia.bnjson"))
    return file


def test_a_scenario_that_is_contradicted_or_broken_gives_no_numbers(run, saved):
    content, notices = run("scenarios", saved, "lung", "-e", "smoke=no", "--json")
    assert content["problems"] == {"Smoker": "impossible", "Old": "broken"}
    assert content["posteriors"]["Smoker"] is content["posteriors"]["Old"] is None
    assert content["posteriors"]["Abroad"]["lung"]["yes"] == pytest.approx(0.01)
    assert "age=old" in notices
    assert "broken" in run("scenarios", saved, "lung")[0]
    assert "broken, having lost age=old" in run("scenarios", saved, "--list")[0]
    assert "is broken" in run("query", saved, "--scenario", "Old", status=1)[1]
    assert '"Old" is broken' in run("check", saved)[1]
    with pytest.warns(bnstudio.Notice, match='"Old" is broken'):
        assert bnstudio.compare_scenarios(bnstudio.load_project(saved), "lung")["Old"] is None


@pytest.mark.parametrize("flags", [["--saved-evidence"], ["--scenario", "Smoker"]])
def test_typed_evidence_does_not_override_saved_evidence(run, saved, flags):
    assert "impossible" in run("query", saved, "lung", "-e", "smoke=no", *flags, status=1)[1]


@pytest.mark.parametrize(
    "command", ["query", "mpe", "why", "inform", "sensitivity", "scenarios", "cost", "explain"]
)
def test_a_command_says_that_it_ignores_saved_evidence(run, saved, command):
    target = "P(lung=yes)" if command in ("sensitivity", "explain") else "lung"
    assert "is ignored: smoke=yes" in run(command, saved, target)[1]
    assert "ignored" not in run(command, saved, target, "--saved-evidence")[1]


def test_check_lists_the_rows_that_are_not_filled_in(run, tmp_path):
    network = Network([Node("A", NO_YES), Node("B", NO_YES, ["A"], [[0.9, 0.1], None])])
    bnstudio.save(network, file := str(tmp_path / "partly.bnjson"))
    content, notices = run("check", file, "--json")
    assert content == {
        "problems": [],
        "not_filled_in": ["A", "B"],
        "rows_not_filled_in": {"B": [2]},
    }
    assert 'The table of "A" is not filled in' in notices
    assert 'Row 2 (A=yes) of "B" is not filled in.' in run("check", file)[0]
