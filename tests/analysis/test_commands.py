import json

import pytest

import bnstudio
from bnstudio.cli import main
from tests.support import ROOT

ASIA, CLOUDY, TEST = (
    ROOT / "resources" / "examples" / f"{name}.bnjson"
    for name in ("asia", "cloudy", "diagnostic-test")
)
DISEASE = "P(Disease=yes | Test=positive)"


@pytest.fixture
def run(capsys):
    def printed(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in arguments else out

    return printed


def test_mpe(run):
    found = run("mpe", ASIA, "--json")
    assert found["assignment"] == dict.fromkeys(bnstudio.load(ASIA), "no")
    assert found["probability"] == pytest.approx(0.29036197575)
    found = run("mpe", CLOUDY, "Wet", "--do", "Sprinkler=true", "--json")
    assert (found["assignment"], found["probability"]) == ({"Wet": "true"}, pytest.approx(0.945))
    assert "0.811402" in run("mpe", ASIA, "bronc", "-e", "asia=yes", "-e", "dysp=yes")


def test_sensitivity(run):
    found = run("sensitivity", TEST, DISEASE, "--json")["parameters"]
    assert len(found) == 6
    assert {key: found[0][key] for key in ("node", "state", "given", "value", "derivative")} == {
        "node": "Disease",
        "state": "yes",
        "given": {},
        "value": 0.001,
        "derivative": pytest.approx(0.95 * 0.02 / 0.02093**2),
    }
    changes = run("sensitivity", TEST, DISEASE, "--reach", "30%", "--json")["parameters"]
    assert [change["new_value"] for change in changes] == pytest.approx(
        [0.00894188, 1 - 0.00894188, 0.00221889, 1 - 0.00221889], abs=1e-8
    )
    assert "4 more parameters" in run("sensitivity", TEST, DISEASE, "--top", 2)
    assert "No change" in run("sensitivity", CLOUDY, "P(Wet=true)", "--reach", 0.01)


def test_inform(run):
    found = run("inform", CLOUDY, "Cloudy", "--do", "Sprinkler=true", "--json")
    assert list(found["mutual_information"]) == ["Rain", "Wet"]
    # A fair coin seen through a channel that errs one time in five.
    assert found["mutual_information"]["Rain"] == pytest.approx(0.2780719051)
    assert "27.8%" in run("inform", CLOUDY, "Cloudy")


def test_why(run):
    [effect] = run("why", TEST, DISEASE, "--json")["effects"]
    assert effect["change"] == pytest.approx(0.045389393 - 0.001)
    assert "+0.0443894" in run("why", TEST, DISEASE)
    assert run("why", TEST, "--arrows", "--json")["arrows"][0]["strength"] == pytest.approx(0.93)
    impossible = "-e", "xray=yes", "-e", "lung=yes", "-e", "either!=yes"
    assert run("why", ASIA, "--conflict", *impossible, "--json") == {
        "possible": False,
        "conflict": ["lung=yes", "either≠yes"],
        "smallest": True,
        "irreducible": True,
    }
    assert "is possible" in run("why", ASIA, "--conflict", "-e", "xray=yes")


def test_scenarios(run):
    run("scenarios", CLOUDY, "--save", "Seen", "-e", "Sprinkler=true", "-o", "own.bnjson")
    edit = "scenarios", "own.bnjson", "-o", "own.bnjson"
    run(*edit, "--save", "Set", "--do", "Sprinkler=true")
    assert "do(Sprinkler=true)" in run(*edit, "--rename", "Set", "Done")
    found = run("scenarios", "own.bnjson", "Wet", "--json")["posteriors"]
    assert {name: found[name]["Wet"]["true"] for name in found} == pytest.approx(
        {"Seen": 0.927, "Done": 0.945}
    )
    assert run("scenarios", "own.bnjson", "--csv", "--only", "Done").startswith(
        "variable,state,Done\n"
    )
    assert "already" in run(*edit, "--rename", "Seen", "Done", status=1)
    assert run(*edit, "--delete", "Seen", "--json") == {
        "scenarios": {"Done": ["do(Sprinkler=true)"]},
        "broken": {},
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["mpe", ASIA, "-e", "xray=no", "-e", "tub=yes", "-e", "either=no"],
            ": tub=yes and either=no",
        ),
        (["mpe", ASIA, "P(tub=yes)"], "without any"),
        (["sensitivity", ASIA], "needs a query"),
        (["sensitivity", TEST, DISEASE, "--reach", "3"], "from 0 to 1"),
        (["inform", ASIA, "tub", "lung"], "Name one variable"),
        (["why", ASIA], "Give one of"),
        (["scenarios", ASIA], "no scenarios"),
        (["scenarios", ASIA, "--delete", "A", "-o", "out.bnjson"], 'no scenario "A"'),
        (["scenarios", ASIA, "--save", "A", "-o", "out.bif"], "Only a .bnjson"),
    ],
)
def test_bad_input_is_named(run, arguments, message):
    assert message in run(*arguments, status=1)
