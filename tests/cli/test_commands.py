import math
import os
import subprocess
import sys

import pytest

import bnstudio
from bnstudio import Network, Node, Project, qt_checks
from bnstudio.bundled import bundled
from bnstudio.inference.catalogue import METHODS
from tests.support import ROOT, binary, grid, structure

BURGLARY, ASIA = (
    str(bundled("resources", "examples", f"{n}.bnjson")) for n in ("burglary", "asia")
)


def saved(content):
    bnstudio.save(content, "net.bnjson")
    return "net.bnjson"


def test_query_as_json(run):
    found, err = run(
        "query", BURGLARY, "-e", "JohnCalls=true", "Burglary", "-e", "MaryCalls=true", "--json"
    )
    assert found["posteriors"] == {
        "Burglary": pytest.approx({"true": 0.284171835, "false": 0.715828165})
    }
    assert math.exp(found["log_evidence"]) == pytest.approx(0.00059224259 / 0.284171835)
    assert (found["method"], found["exact"], err) == ("auto", True, "")
    assert len(run("query", BURGLARY, "--json")[0]["posteriors"]) == 5


def test_query_in_notation(run):
    assert "0.284172" in run("query", BURGLARY, "P(B | +j, +m)")[0]
    assert run("query", BURGLARY, "P(b, j, m)", "--json")[0]["probability"] == pytest.approx(
        0.00059224259
    )
    joint = run("query", BURGLARY, "P(B, j, m)", "--json")[0]["joint"]
    assert [row["states"]["Burglary"] for row in joint] == ["true", "false"]
    assert joint[0]["probability"] == pytest.approx(0.00059224259)


def test_a_joint_row_of_many_variables_needs_no_table(run):
    network = Network(binary(f"V{n}", [], 0.5) for n in range(80))
    event = f"P({', '.join(f'{name}=true' for name in network)})"
    assert run("query", saved(network), event, "--json")[0]["probability"] == pytest.approx(
        2**-80, abs=0, rel=1e-9
    )


@pytest.mark.parametrize("method", METHODS)
def test_every_method(run, method):
    found, err = run("query", BURGLARY, "P(j | a)", "--method", method, "--seed", "3", "--json")
    assert found["probability"] == pytest.approx(0.9, abs=0.08)
    assert (found["method"], found["exact"]) == (method, METHODS[method].exact)
    assert (
        ("standard_errors" in found)
        == ("effective_samples" in found)
        == bool(METHODS[method].default_samples)
    )
    assert bool(err) == (method == "mean-field")
    assert (
        "≈" in run("query", BURGLARY, "Alarm", "--method", method, "--samples", "200")[0]
    ) != found["exact"]


def test_saved_evidence_is_used_only_on_request(run):
    file = saved(Project(bnstudio.example("wet-grass"), evidence={"Wet": "yes"}))
    assert run("query", file, "P(Rain=yes)", "--json")[0]["probability"] == pytest.approx(1 / 4)
    assert run("query", file, "P(Rain=yes)", "--saved-evidence", "--json")[0][
        "probability"
    ] == pytest.approx(21 / 51)


def test_cost(run):
    found, _ = run("cost", saved(structure("AC BC CD DE", 3)), "P(D)", "--order", "C,B,A", "--json")
    assert found["order"] == ["C", "B", "A"]
    assert [(s["product_variables"], s["product_entries"]) for s in found["steps"]] == [
        (4, 81),
        (3, 27),
        (2, 9),
    ]
    assert [(s["result_variables"], s["result_entries"]) for s in found["steps"]] == [
        (3, 27),
        (2, 9),
        (1, 3),
    ]
    assert (found["largest_variables"], found["total_entries"]) == (4, 117)
    assert len(run("cost", "net.bnjson", "P(D)", "--no-prune", "--json")[0]["order"]) == 4
    assert (
        "Treewidth of the whole network: 2"
        in run("cost", "net.bnjson", "--heuristic", "min-fill")[0]
    )


def test_check_lists_unfinished_rows_and_a_query_names_one(run):
    assert run("check", ASIA, "--json") == (
        {"problems": [], "not_filled_in": [], "rows_not_filled_in": {}},
        "",
    )
    file = saved(
        Network([Node("A", ["x", "y"]), Node("B", ["x", "y"], ["A"], [[1, 0], [0.2, 0.3]])])
    )
    found, err = run("check", file, "--json", status=1)
    assert [(p["node"], p["row"], p["given"]) for p in found["problems"]] == [("B", 2, {"A": "y"})]
    assert '"A" is not filled in' in err
    assert 'net.bnjson: Row 2 (A=y) of "B"' in run("query", file, status=1)[1]


def test_convert(run):
    run("convert", ASIA, "asia.json.gz")
    assert bnstudio.load_project("asia.json.gz") == bnstudio.load_project(ASIA)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["query", "missing.bif"], "missing.bif: cannot be read"),
        (["query", ASIA, "lungs"], 'Did you mean "lung"'),
        (["query", ASIA, "-e", "xray=maybe"], 'no state "maybe"'),
        (
            ["query", ASIA, "-e", "xray=yes", "-e", "xray=no"],
            "xray=yes and xray=no cannot hold together",
        ),
        (
            ["query", ASIA, "-e", "tub=yes", "-e", "xray=no", "-e", "either=no"],
            "tub=yes and either=no",
        ),
        (["query", ASIA, "P(lung | xray=yes"], "the text ends"),
        (["cost", ASIA, "P(dysp)", "--order", "asia"], "leaves out"),
        (["convert", ASIA, "out.docx"], "cannot write this kind"),
    ],
)
def test_bad_input_gets_one_line_and_status_1(run, arguments, message):
    out, err = run(*arguments, status=1)
    assert message in err
    assert (out, err.count("\n")) == ("", 1)


def test_too_costly_offers_an_estimate(run):
    assert (
        "--method likelihood-weighting"
        in run("query", saved(grid(14)), "--memory-limit", "1", status=1)[1]
    )


@pytest.mark.parametrize(
    "arguments", [["query"], ["query", ASIA, "--method", "x"], ["qeury", ASIA]]
)
def test_wrong_usage_gets_status_2(run, arguments):
    assert "usage:" in run(*arguments, status=2)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
@pytest.mark.parametrize(
    ("variables", "message"),
    [({}, "no display"), ({"QT_QPA_PLATFORM": "nonesuch"}, "cannot open a window")],
)
def test_the_editor_says_when_it_cannot_open(variables, message):
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    done = subprocess.run(
        [sys.executable, ROOT / "main.py"], env=bare | variables, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Debian packages")
def test_a_missing_library_is_named_with_the_line_that_installs_it(run, monkeypatch):
    monkeypatch.setitem(qt_checks._ALWAYS, "libnonesuch.so.1", "libnonesuch1")
    assert "apt-get install -y libnonesuch1" in run(status=1)[1]
