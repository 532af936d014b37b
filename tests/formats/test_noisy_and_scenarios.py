import runpy

import numpy as np
import pytest

import bnstudio
from bnstudio import Conditions, Diagram, FileError, Group, Node, Project, edits
from bnstudio.formats.registry import read_file, write_file
from tests.noisy import many_causes, noisy_network, random_conditions
from tests.support import SHARED, needs_shared


def rich_project(seed):
    network = noisy_network(seed)
    outcomes = np.eye(2)[np.arange(len(network.states("Sink"))) % 2]
    words = {"source": "A book\nPage 2", "table_description": "Guessed", "table_source": "<None>"}
    gate = Node(
        "Gate", ["on", "off"], ["Sink"], outcomes, deterministic=True, description="A gate", **words
    )
    network = bnstudio.Network([*network.nodes, gate], "N", "About it", "Made up")
    diagram = Diagram(groups=[Group("End", ("Sink", "Gate"), "#102030")], compact=["Gate"])
    scenarios = {"Mixed": random_conditions(network, seed), "A & B": Conditions({"Sink": "b"})}
    return Project(network, diagram, scenarios=scenarios).under(
        random_conditions(network, seed + 1)
    )


@pytest.mark.parametrize("seed", range(10))
def test_our_own_files_and_scripts_hold_everything(seed):
    project = rich_project(seed)
    for name in ("p.bnjson", "p.py"):
        assert write_file(project, name) == ()
    assert bnstudio.load_project("p.bnjson") == project == runpy.run_path("p.py")["project"]


@pytest.mark.parametrize("seed", range(15))
def test_genie_files_keep_noisy_and_deterministic_nodes(seed):
    project = rich_project(seed)
    write_file(project, "p.xdsl")
    (back, notices), _ = read_file("p.xdsl")
    assert notices == ()
    assert {node.name: node for node in back.network.nodes} == {
        node.name: node for node in project.network.nodes
    }
    assert (back.evidence, back.scenarios["A & B"]) == (
        project.evidence,
        project.scenarios["A & B"],
    )


def test_fifty_causes_go_to_genie_but_not_to_a_format_of_full_tables():
    network, *_ = many_causes(50)
    bnstudio.save(network, "wide.xdsl")
    assert bnstudio.load("wide.xdsl").node("Effect") == network.node("Effect")
    with pytest.raises(FileError, match=r'wide\.net.*Noisy-OR node "Effect"'):
        bnstudio.save(network, "wide.net")


@pytest.mark.parametrize("ending", ["bif", "xml", "net", "dne"])
def test_other_formats_keep_the_numbers_and_sources_and_say_what_is_lost(ending):
    project = rich_project(3)
    notices = " ".join(write_file(project, f"p.{ending}"))
    assert all(word in notices for word in ("groups", "scenarios", "written as full tables"))
    back = read_file(f"p.{ending}")[0].project.network
    assert back.table("Sink") == pytest.approx(project.network.table("Sink"))
    assert back.node("Gate").words == project.network.node("Gate").words
    assert back.table("Gate").tolist() == project.network.table("Gate").tolist()
    assert back.source == "Made up"


@needs_shared
@pytest.mark.filterwarnings("ignore::bnstudio.Notice")
def test_genies_own_noisy_or_expands_to_genies_own_table():
    noisy, full = (
        bnstudio.load(next(SHARED.glob(f"corpus/**/cancer_noisyor{end}.xdsl*")))
        for end in ("", "_expanded")
    )
    assert noisy.compact_nodes
    for name in noisy:
        assert noisy.table(name) == pytest.approx(full.table(name))


@pytest.mark.filterwarnings("ignore:Some rows of")
@pytest.mark.parametrize("seed", range(15))
def test_edits_keep_a_noisy_nodes_numbers_and_the_scenarios(seed):
    project = rich_project(seed)
    network, parent = project.network, project.network.parents("Sink")[0]
    # A likelihood has no weight for a new state, so it could not come through.
    scenarios = {name: given.without([parent]) for name, given in project.scenarios.items()}
    scenarios["Mixed"] = scenarios["Mixed"].without(["Sink"])
    conditions = project.conditions.without(["Sink", parent])
    project = Project(network, project.diagram, scenarios=scenarios, conditions=conditions)
    edited = edits.add_node(project, Node("New", ["x", "y"], table=[0.5, 0.5]), (0, 0))
    edited = edits.add_arrow(edited, "New", "Sink")
    edited = edits.reorder_parents(edited, "Sink", edited.network.parents("Sink")[::-1])
    for name in ("Sink", parent):
        edited = edits.add_state(edited, name, "extra")
        edited = edits.reorder_states(edited, name, edited.network.states(name)[::-1])
    edited = edits.rename_node(edited, parent, "Renamed")
    before, after = bnstudio.posteriors(network), bnstudio.posteriors(edited.network)
    assert dict(after["Sink"]) == pytest.approx({**before["Sink"], "extra": 0})

    edited = edits.remove(edits.rename_node(edited, "Renamed", parent), ["New"])
    for name in ("Sink", parent):
        edited = edits.remove_state(edited, name, "extra")
        edited = edits.reorder_states(edited, name, network.states(name))
    edited = edits.reorder_parents(edited, "Sink", network.parents("Sink"))
    assert edited.network.node("Sink") == network.node("Sink")
    assert (edited.scenarios, edited.conditions) == (project.scenarios, project.conditions)
    assert edits.remove(edited, ["Gate"]).diagram.groups[0].nodes == ("Sink",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[0.8, 0.2]", "[0.8, 0.4]", 'Row 1 of the cause "Flu" sums to 1.2'),
        ('"leak"', '"leek"', 'Did you mean "leak"'),
    ],
)
def test_a_fault_in_a_noisy_node_is_named(tmp_path, old, new, message):
    text = """{"format": "bnstudio", "version": 1, "nodes": [
        {"name": "Flu", "states": ["yes", "no"]},
        {"name": "Fever", "states": ["yes", "no"], "parents": ["Flu"],
         "noisy_max": {"causes": {"Flu": [[0.8, 0.2], [0, 1]]}, "leak": [0, 1]}}]}"""
    (path := tmp_path / "fever.bnjson").write_text(text.replace(old, new))
    with pytest.raises(bnstudio.Error, match=message):
        bnstudio.load(path)
