import numpy as np
import pytest

import bnstudio
from bnstudio import Diagram, Network, Node, Project, edits
from bnstudio.model.numbers import BadNumber, parse_probability
from bnstudio.model.rows import completed, scaled, with_typed_cells
from tests.support import brute_force, random_network


def project_of(network):
    return Project(network, Diagram(dict.fromkeys(network, (0, 0))))


def joint(project, variables):
    return {key: float(p) for key, p in brute_force(project.network, variables, {}).items()}


@pytest.mark.parametrize("seed", range(25))
def test_reordering_renaming_and_new_arrows_keep_the_joint_distribution(seed):
    project, chance = project_of(random_network(seed, 5)), np.random.default_rng(seed)
    variables = project.network.variables
    before = joint(project, variables)
    for name in variables:
        network = project.network
        project = edits.reorder_parents(
            project, name, chance.permutation(network.parents(name)).tolist()
        )
        project = edits.reorder_states(
            project, name, chance.permutation(network.states(name)).tolist()
        )
    first, *_, last = [*project.network.dag.topological_order] * 2
    if first != last and first not in project.network.parents(last):
        project = edits.add_arrow(project, first, last)
    project = edits.rename_node(project, variables[0], "renamed")
    assert joint(project, ("renamed", *variables[1:])) == pytest.approx(before)


@pytest.mark.parametrize("seed", range(25))
def test_adding_then_removing_a_state_or_an_arrow_restores_every_bit(seed):
    project = project_of(random_network(seed))
    for name in project.network:
        grown = edits.add_state(project, name, "new")
        assert not grown.network.table(name)[..., -1].any()
        assert edits.remove_state(grown, name, "new") == project
        spare = edits.add_node(project, Node("spare", ["x", "y", "z"]), (0, 0))
        assert edits.remove(edits.add_arrow(spare, "spare", name), ["spare"]) == project


def test_a_removed_state_leaves_the_others_in_proportion_and_takes_its_finding():
    rows = [[0.1, 0.3, 0.6], [0, 0, 1], [0.2, 0.2, 0.1]]
    network = Network([Node("P", [*"pqr"]), Node("C", [*"xyz"], ["P"], rows)])
    project = edits.remove_state(Project(network, evidence={"C": "z"}), "C", "z")
    assert project.network.rows("C") == pytest.approx(
        np.array([[0.25, 0.75], [0.5, 0.5], [0.2, 0.2]])
    )
    assert project.network.sheet("C").filled.tolist() == [True, False, True]
    assert not project.evidence


def test_findings_follow_renames():
    project = edits.observe(project_of(bnstudio.example("wet-grass")), "Rain", "yes")
    project = edits.rename_state(edits.rename_node(project, "Rain", "R"), "R", "yes", "+r")
    assert project.evidence == {"R": "+r"}


def test_words_colours_and_exercises_follow_every_edit():
    node = Node(
        "A", [*"xy"], label="Label", state_labels={"x": "Ex"}, intervals={"x": (0, 1), "y": (1, 2)}
    )
    exercise = bnstudio.Exercise("posterior", ["B"], {"A": "x"})
    network = Network([node, Node("B", [*"uv"])], "Name", "About")
    project = Project(
        network, Diagram({"A": (0, 0), "B": (9, 9)}, {"A": "#112233"}), {}, [exercise]
    )
    project = edits.add_arrow(project, "B", "A")
    project = edits.rename_state(edits.rename_node(project, "A", "Z"), "Z", "x", "w")
    project = edits.remove_state(project, "Z", "y")
    project, _ = edits.paste(project, edits.excerpt(project, ["Z"]), (5, 5))
    for name in ("Z", "Z 2"):
        node = project.network.node(name)
        assert (node.label, node.state_labels, node.intervals) == (
            "Label",
            {"w": "Ex"},
            {"w": (0, 1)},
        )
        assert project.diagram.colours[name] == "#112233"
    assert (project.exercises[0].evidence, project.network.description) == ({"Z": "w"}, "About")


def test_a_copy_keeps_its_parents_where_they_exist_and_sums_them_out_elsewhere():
    project = project_of(bnstudio.example("wet-grass"))
    copied = edits.excerpt(project, ["Rain", "Wet"])
    here, names = edits.paste(project, copied, (5, 6))
    assert names == ["Rain 2", "Wet 2"]
    assert here.network.parents("Wet 2") == ("Rain 2", "Sprinkler")
    assert np.array_equal(here.network.table("Wet 2"), project.network.table("Wet"))
    assert here.network.node("Sprinkler") == project.network.node("Sprinkler")
    assert here.diagram.positions["Wet 2"] == (5, 6)
    elsewhere, _ = edits.paste(Project(), copied, (0, 0))
    assert elsewhere.network.variables == ("Rain", "Wet")
    assert elsewhere.network.rows("Wet")[:, 0] == pytest.approx([0.55, 0.055])


def test_a_pasted_node_is_weighted_by_the_parents_that_it_left_behind():
    asia = bnstudio.example("asia")
    alone, _ = edits.paste(Project(), edits.excerpt(project_of(asia), ["dysp"]), (0, 0))
    assert alone.network.variables == ("dysp",)
    assert alone.network.table("dysp")[0] == pytest.approx(0.4360, abs=5e-5)  # As published.


def test_an_arrow_that_would_make_a_table_too_large_is_refused_before_it_is_built():
    wide = [str(n) for n in range(5000)]
    network = Network([Node("A", wide), Node("B", wide, table=np.full(5000, 1 / 5000))])
    with pytest.raises(bnstudio.InvalidNetwork, match="too large"):
        edits.add_arrow(project_of(network), "A", "B")


@pytest.mark.parametrize(
    "text", ["0.25", "0,25", "25%", "25\u00a0%", "1/4", "1 / 4", ",25", "2,5E-1"]
)
def test_ways_to_type_a_quarter(text):
    assert parse_probability(text) == 0.25


@pytest.mark.parametrize(
    "text", ["", "abc", "-0.1", "1/0", "nan", "inf", "1e999", "1,000.5", "1/1e-999"]
)
def test_what_is_not_a_probability(text):
    with pytest.raises(BadNumber):
        parse_probability(text)


@pytest.mark.parametrize("count", [1, 5000])
@pytest.mark.parametrize(("typed", "other"), [(0.99, 0.01), (0.7, 0.3), (1, 0), (25, 0.5)])
def test_the_other_cell_of_a_two_state_row_follows_exactly(count, typed, other):
    rows, cells = np.full((count, 2), 0.5), np.tile([True, False], (count, 1))
    assert with_typed_cells(rows, cells, np.array(typed))[-1].tolist() == [typed, other]


def test_scaling_and_filling_the_remainder():
    rows = np.array([[0.2, 0.3, 0.1], [0.4, 0, 0], [0.2, 0.3, 0.1], [0.9, 0.9, 0.1]])
    chosen = np.zeros(rows.shape, dtype=bool)
    chosen[2, 0] = True
    expected = [[0.2, 0.3, 0.5], [0.4, 0.3, 0.3], [0.6, 0.3, 0.1], [0.9, 0.9, 0.1]]
    assert completed(rows, chosen).tolist() == expected
    assert scaled(np.array([[1.0, 3.0], [0, 0]])).tolist() == [[0.25, 0.75], [0.5, 0.5]]
