import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.formats.workbook.clipboard import numbers_text, read_block, table_text
from tests.support import random_network

WET = bnstudio.example("wet-grass")
ROWS = [[1, 0], [0.25, 0.75], [0.5, 0.5], [0.125, 0.875]]


def pasted(text, network=WET, name="Wet", cells=((0, 0),)):
    selected = np.zeros(network.rows(name).shape, dtype=bool)
    selected[tuple(zip(*cells))] = True
    return np.nan_to_num(read_block(network, name, text).placed(selected), nan=-1).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "1\t0\n0.25\t0.75\n0.5\t0.5\n0.125\t0.875",
        "1\t0\r\n0,25\t0,75\r\n\r\n50%\t1/2\r\n12,5 %\t87,5 %\r\n\t\r\n",
        "1;0\n0,25;0,75\n0,5;0,5\n0,125;0,875\n",
        "1,0\n0.25,0.75\n0.5,0.5\n0.125,0.875\n",
        "1  0\n0.25 0.75\n 0.5 0.5\n0.125 0.875\n",
        "My table\n\nYES\tNo\n0\t1\n0.75\t0.25\n0.5\t0.5\n0.875\t0.125\n",
        "no\tno\t1\t0\nyes\tno\t.5\t.5\nno\tyes\t.25\t.75\nYes\tYes\t.125\t.875\n",
        "Sprinkler\tRain\tno\tyes\tSum\nno\tno\t1\t0\t1\nno\tyes\t.5\t.5\t1\n"
        "yes\tno\t.25\t.75\t1\nyes\tyes\t.125\t.875\t1\n",
    ],
    ids=["tabs", "european", "semicolons", "commas", "spaces", "title", "labels", "headings"],
)
def test_a_table_as_people_copy_it(text):
    assert pasted(text) == ROWS


def test_small_blocks_go_to_the_selection():
    assert pasted("0,3", cells=[(1, 1), (3, 0)]) == [[-1, -1], [-1, 0.3], [-1, -1], [0.3, -1]]
    assert pasted("0.1\t0.9", cells=[(1, 1), (2, 0)]) == [
        [-1, -1],
        [0.1, 0.9],
        [0.1, 0.9],
        [-1, -1],
    ]
    assert pasted("0.1\n0.2", cells=[(2, 1)]) == [[-1, -1], [-1, -1], [-1, 0.1], [-1, 0.2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "no numbers"),
        ("0.5\t0.5\n0.5\tmany", 'row 2: "many" is not a probability'),
        ("0.5\t-0.5", "negative"),
        ("0.1\t0.2\t0.7", "1 by 3"),
        ("no\tmaybe\t1\t0", '"maybe" is not a state of "Sprinkler"'),
        ("no\tno\t1\t0\nno\tno\t0\t1", "repeats"),
        ("yes\tnever\n1\t0", "only some of the states"),
    ],
)
def test_what_cannot_be_pasted(text, message):
    with pytest.raises(bnstudio.Error, match=message):
        pasted(text)


@pytest.mark.parametrize("point", ".,")
@pytest.mark.parametrize("seed", range(10))
def test_what_is_copied_pastes_back_exactly(seed, point):
    network = random_network(seed)
    for name in network:
        rows = network.rows(name)
        for text in (numbers_text(rows, point), table_text(network, name, point)):
            assert pasted(text, network, name) == rows.tolist()


@pytest.mark.parametrize(
    "states", [["=1+1", "@x"], ["+r", "-r"], ["0", "1"], ["1", "0"], ['a"b', "c\td"]]
)
def test_names_stay_text_in_a_spreadsheet_and_come_back(states):
    network = Network([Node("=P", states), Node("C", states, ["=P"], [[1, 0], [0.25, 0.75]])])
    text = table_text(network, "C")
    assert not any(
        cell.startswith(("=", "+", "-", "@"))
        for line in text.splitlines()
        for cell in line.split("\t")
    )
    assert (
        pasted(text, network, "C")
        == pasted("1\t0\n0.25\t0.75", network, "C")
        == [[1, 0], [0.25, 0.75]]
    )
