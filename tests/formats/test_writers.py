import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnstudio
from bnstudio import Diagram, Exercise, Network, Node, Notice, Project
from bnstudio.formats.common.identifiers import PLAIN, identifiers
from bnstudio.formats.common.writing import WriteOptions
from bnstudio.formats.registry import format_named_by, read_file, write_file
from tests.formats.samples import SAMPLES, awkward_project, opened

each_format = pytest.mark.parametrize("extension", SAMPLES)
each_named_format = pytest.mark.parametrize("extension", [e for e in SAMPLES if e != "uai"])


def there_and_back(project, extension):
    written = write_file(project, f"out.{extension}")
    back, notices = read_file(f"out.{extension}")[0]
    assert notices == ()
    return back, written


@each_named_format
@pytest.mark.parametrize("seed", range(12))
def test_awkward_projects_come_back_whole(extension, seed):
    project = awkward_project(np.random.default_rng(seed), fewest_states=1)
    back, notices = there_and_back(project, extension)
    network, diagram = project.network, project.diagram
    at = {position: back.network.node(name) for name, position in back.diagram.positions.items()}
    twin = {name: at[position] for name, position in diagram.positions.items()}
    for node in network.nodes:
        new = twin[node.name]
        assert back.network.table(new.name).tobytes() == network.table(node.name).tobytes()
        assert new.parents == tuple(twin[parent].name for parent in node.parents)
        assert new.description == node.description
        assert [*map(new.intervals.get, new.states)] == [*map(node.intervals.get, node.states)]
        for old, kept in zip((node.title, *node.state_titles), (new.title, *new.state_titles)):
            assert kept.split() == old.split() or not old.strip() or "\x07" in old
        assert new.name == node.name or any(notice.startswith("Renamed") for notice in notices)
        assert new.states == node.states or any(notice.startswith("States") for notice in notices)
    [(observed, state)] = project.evidence.items()
    state = twin[observed].states[network.state_number(observed, state)]
    assert back.evidence == {twin[observed].name: state}
    assert back.diagram.colours == {twin[name].name: c for name, c in diagram.colours.items()}
    assert back.diagram.notes == diagram.notes
    assert (back.network.name, back.network.description) == (network.name, network.description)


@each_format
@settings(max_examples=25)
@given(st.lists(st.text(min_size=1, max_size=6), min_size=3, max_size=3, unique=True), st.text())
def test_any_text_leaves_the_numbers_exact(extension, names, prose):
    table = np.random.default_rng(0).dirichlet([1, 1, 1], (3, 2))
    first = Node(names[0], names, table=[1 / 3, 2 / 3, 5e-324], label=prose, description=prose)
    second = Node(names[1], names[:2], table=[0.1 + 0.2, 0.7])
    network = Network([first, second, Node(names[2], names, names[:2], table)], prose, prose)
    diagram = Diagram(dict.fromkeys(names, (0, 0)), notes=[bnstudio.Note(prose, (0, 0))])
    known = format_named_by(Path(f"x.{extension}"))
    back = known.read(known.write(Project(network, diagram), WriteOptions()).text).project.network
    assert [n.definition for n in back.nodes] == [n.definition for n in network.nodes]
    assert back.nodes[2].parents == back.variables[:2]


@given(st.lists(st.text("ab_ 2+é" + "x" * 3, min_size=1, max_size=14), unique=True))
def test_cleaned_names_are_valid_and_distinct_and_valid_ones_stay(names):
    cleaned = identifiers(names, PLAIN._replace(longest=12, reserved=frozenset("a")))
    assert len(set(cleaned)) == len(names)
    valid = re.compile(r"(?!a\Z)[A-Za-z]\w{0,11}", re.ASCII).fullmatch
    assert all(valid(new) and (new == old or not valid(old)) for old, new in zip(names, cleaned))


@pytest.mark.parametrize(
    ("extension", "declaration"), [("xdsl", r'<cpt id="(.+)"'), ("dne", r"node (\S+) \{")]
)
def test_parents_come_first_under_names_that_the_tool_allows(extension, declaration):
    child = Node("1st " + "x" * 40, ["+r", "-r"], ["a b"], [[1, 0], [0, 1]])
    network = Network([child, Node("a b", ["<5", ">=5"], table=[0.5, 0.5])])
    back, notices = there_and_back(Project(network), extension)
    first, second = re.findall(declaration, Path(f"out.{extension}").read_text())
    assert (first, second[:8], len(second)) == ("a_b", "n_1st_xx", 30 if extension == "dne" else 46)
    assert [n.states for n in back.network.nodes] == [("lt_5", "ge_5"), ("plus_r", "minus_r")]
    assert '"a b" as "a_b"' in notices[0]
    assert back.diagram.positions[first][1] < back.diagram.positions[second][1]


def test_hugins_y_runs_upward_and_stays_positive():
    project = opened("bif").project
    diagram = Diagram({"A": (-50, -300), "B": (200, -300), "C": (0, 0)})
    write_file(replace(project, diagram=diagram), "out.net")
    a, _, c = np.array(re.findall(r"position = \((\d+) (\d+)\)", Path("out.net").read_text()), int)
    assert (a - c).tolist() == [-50, 300]


@pytest.mark.parametrize("extension", ["bif", "net", "xdsl"])
def test_a_single_state_is_reported_where_a_tool_refuses_it(extension):
    [notice] = write_file(Project(Network([Node("A", ["x"], table=[1])])), f"out.{extension}")
    assert notice.endswith('may refuse "A".')


def test_a_label_edited_in_hugin_beats_the_copy_with_quotes():
    write_file(Project(Network([Node("A", ["x", "y"], label='a "b"')])), "out.net")
    Path("out.net").write_text(Path("out.net").read_text().replace("a 'b'", "c"))
    assert bnstudio.load("out.net").node("A").label == "c"


@each_format
def test_gaps_and_exercises_are_reported(extension):
    network = Network([Node("A", ["x", "y"]), Node("B", ["x", "y"], table=[0.5, 0.2])])
    with pytest.warns(Notice) as caught:
        bnstudio.save(Project(network, exercises=[Exercise("posterior", ["A"])]), f"o.{extension}")
    said = " ".join(str(notice.message) for notice in caught)
    assert "cannot hold exercises" in said and 'as they are, in "B"' in said
    kept_gap = read_file(f"o.{extension}")[0].project.network.nodes[0].definition.blank
    assert kept_gap == (extension == "dne") != ('uniform, for "A"' in said)


def test_uai_lists_all_that_it_cannot_hold():
    _, notices = there_and_back(opened("xdsl").project, "uai")
    assert notices == (
        "UAI has no names: variables and states are numbered from 0.",
        "The format cannot hold the network's name, labels, descriptions, positions, colours or "
        "notes.",
    )


@each_format
def test_an_empty_network_comes_back(extension):
    assert there_and_back(Project(), extension) == (Project(), ())
