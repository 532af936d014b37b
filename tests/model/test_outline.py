import pytest

import bnstudio
from bnstudio import InvalidNetwork, Project
from bnstudio.edits.outline import with_outline
from tests.support import random_network


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("colon", "comma"), [(": ", ", "), (":", ";"), ("\t", "\t")])
def test_a_listed_structure_comes_back(seed, colon, comma):
    nodes = random_network(seed).nodes
    lines = [f" {n.name}{colon}{comma.join(n.states)} <- {comma.join(n.parents)}" for n in nodes]
    built = with_outline(Project(), "\r\n\r\n".join(lines)).network
    assert [(n.name, n.states, n.parents) for n in built.nodes] == [
        (n.name, n.states, n.parents) for n in nodes
    ]


def test_a_present_node_gains_parents_and_keeps_its_numbers():
    burglary = bnstudio.example("burglary")
    grown = with_outline(Project(burglary), "Alarm <- Cat, Burglary\nCat: <-5, in, out").network
    assert grown.parents("Alarm") == ("Burglary", "Earthquake", "Cat")
    assert grown.states("Cat") == ("<-5", "in", "out")
    assert (grown.table("Alarm")[:, :, 1] == burglary.table("Alarm")).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rain\n\nWet <- Rian", 'Line 3: there is no node "Rian". Did you mean "Rain"'),
        ("Rain -> Wet", "Line 1: name the child first"),
        ("A: x, y\nA: y, z", "Line 2: .* already has the states"),
        ("A: x, x", "Line 1: .* twice"),
        ("A <- B\nB <- A", "cycle"),
        (": x", "Line 1: it must start"),
    ],
)
def test_a_fault_names_its_line(text, message):
    with pytest.raises(InvalidNetwork, match=message):
        with_outline(Project(), text)
