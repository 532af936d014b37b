import csv
import math
from dataclasses import replace
from pathlib import Path

import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.model.exercise import Exercise
from bnstudio.model.project import Group, Note
from tests.cli.test_commands import ASIA, saved
from tests.support import binary

PAIR = Network([binary("A", [], 0.25), binary("B", ["A"], 1, 0.2)])


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def test_sampled_cases_teach_the_tables_back(run):
    run("sample", ASIA, "-n", "20000", "--seed", "1", "--missing", "0.1", "-o", "cases.csv")
    asia = bnstudio.load(ASIA)
    assert bnstudio.load_cases("cases.csv", asia) == bnstudio.sample(
        asia, 20000, seed=1, missing=0.1
    )
    found, _ = run("learn", ASIA, "cases.csv", "-o", "out.bnjson", "--json")
    assert found["iterations"] == len(found["history"]) > 1 and found["converged"]
    assert found["log_likelihood"] == found["history"][-1]["log_likelihood"]
    learnt = bnstudio.load_project("out.bnjson")
    assert learnt.network.table("bronc") == pytest.approx(asia.table("bronc"), abs=0.02)
    assert learnt.diagram == bnstudio.load_project(ASIA).diagram


def test_sample_intervenes_and_hides(run):
    run("sample", saved(PAIR), "-n", "20", "--do", "A=true", "--hide", "A", "-o", "cases.csv")
    assert rows_of("cases.csv") == [{"B": "true"}] * 20


def test_learn_takes_a_prior_and_locks(run):
    Path("cases.csv").write_text("A,B,Count\ntrue,true,3\nfalse,true,1\n")
    words = "learn", saved(PAIR), "cases.csv", "-o", "out.bif", "--prior", "0", "--lock", "B"
    found, _ = run(*words, "--json")
    assert found["log_likelihood"] == pytest.approx(math.log(0.75**3 * 0.25 * 0.2))
    learnt = bnstudio.load("out.bif")
    assert learnt.table("A").tolist() == [0.75, 0.25] and learnt.node("B") == PAIR.node("B")


def test_learnt_tables_name_their_cases_however_they_are_learnt(run):
    Path("cases.csv").write_text("A,B\ntrue,true\nfalse,true\nfalse,false\n")
    run("learn", saved(PAIR), "cases.csv", "-o", "learnt.bnjson")
    run("discover", "cases.csv", "-o", "found.bnjson")
    networks = [*map(bnstudio.load, ("learnt.bnjson", "found.bnjson"))]
    networks += [bnstudio.learn(PAIR, "cases.csv").network, bnstudio.discover("cases.csv").network]
    sources = {node.words.table_source for network in networks for node in network.nodes}
    assert sources == {"Learnt from 3 cases of cases.csv"}


def test_discover_keeps_the_rest_of_the_project_that_it_starts_from(run):
    asia = bnstudio.load_project(ASIA)
    diagram = replace(
        asia.diagram,
        colours={"lung": "#112233", "xray": "#445566"},
        notes=[Note("Mine", (0, 0))],
        groups=[Group("Signs", ("xray", "dysp"))],
    )
    scenarios = {"Smoker": bnstudio.Conditions({"smoke": "yes"})}
    exercises = (Exercise("posterior", ("lung",)),)
    mine = replace(asia, diagram=diagram, scenarios=scenarios, exercises=exercises)
    bnstudio.save(mine.under(bnstudio.Conditions({"dysp": "no"})), "mine.bnjson")
    run("sample", ASIA, "-n", "500", "--hide", "xray", "-o", "cases.csv")
    run("discover", "cases.csv", "--start", "mine.bnjson", "-o", "mine.bnjson")
    found = bnstudio.load_project("mine.bnjson")
    assert found.network.variables == tuple(name for name in asia.network if name != "xray")
    assert (found.scenarios, found.exercises) == (scenarios, exercises)
    assert found.evidence == {"dysp": "no"} and found.diagram.colours == {"lung": "#112233"}
    assert found.diagram.notes == diagram.notes
    assert found.diagram.groups == (Group("Signs", ("dysp",)),)


def test_an_impossible_case_stops_learning_until_it_is_skipped(run):
    Path("cases.csv").write_text("A,B\ntrue,true\ntrue,false\n")
    words = "learn", saved(PAIR), "cases.csv", "-o", "out.bnjson", "--lock", "B"
    _, error = run(*words, status=1)
    assert "row 3" in error and "--skip-impossible" in error and not Path("out.bnjson").exists()
    out, error = run(*words, "--skip-impossible")
    assert "from 1 case" in out and "row 3" in error


def test_predict_writes_each_posterior_beside_its_case(run):
    age = Node(
        "Age", ["young", "old"], table=[1, 0], intervals={"young": (0, 50), "old": (50, 120)}
    )
    Path("cases.csv").write_text(
        "Name,A,B,Age\nAda,true,true,31.5\n=Bo,true,false,8\nCy,,true,\nDi,false,false,70\n"
    )
    found, error = run(
        "predict", saved(PAIR.with_nodes(age)), "cases.csv", "A", "-o", "out.csv", "--json"
    )
    assert found["accuracy"] == 0.5 and found["impossible_rows"] == [5] and "row 5" in error
    assert found["confusion"] == {"true": {"true": 1, "false": 1}, "false": {"true": 0, "false": 0}}
    ada, bo, cy, di = rows_of("out.csv")
    assert (ada["Name"], ada["Age (number)"], ada["Predicted A"]) == ("Ada", "31.5", "true")
    assert float(cy["P(A=true)"]) == pytest.approx(0.25 / (0.25 + 0.75 * 0.2))
    assert bo["Name"] == "'=Bo" and (di["Predicted A"], di["P(A=true)"]) == ("(impossible)", "")


def test_cross_validation_learns_the_tables_of_a_bare_structure(run):
    Path("cases.csv").write_text("A,B\n" + "true,true\nfalse,false\n" * 10)
    words = (
        "predict",
        saved(Network([Node("A", ["true", "false"]), Node("B", ["true", "false"], ["A"])])),
        "cases.csv",
        "B",
    )
    assert run(*words, "--json")[0]["log_loss"] == pytest.approx(math.log(2))
    assert run(*words, "--folds", "5", "--json")[0]["log_loss"] == pytest.approx(math.log(10 / 9))
    assert "--folds" in run(*words, "--prior", "2", status=1)[1]


@pytest.mark.parametrize("words", [("learn",), ("predict", "B")])
def test_the_cases_are_never_written_over(run, words):
    (path := Path("cases.csv")).write_text("A,B\ntrue,true\n")
    run(words[0], saved(PAIR), "cases.csv", *words[1:], "-o", "./cases.csv", status=1)
    assert path.read_text() == "A,B\ntrue,true\n"
