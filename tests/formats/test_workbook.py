import json
import random
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

import bnstudio
from bnstudio import Network, Node
from bnstudio.cli import main
from bnstudio.formats.workbook.read import read_workbook
from bnstudio.formats.workbook.worksheets import read_sheets, write_sheets
from tests.noisy import many_causes, noisy_network

BOOK = Path("book.xlsx")
AWKWARD = [
    "=1+1",
    "a/b",
    "a:b",
    "A:B",
    "007",
    "Contents",
    "Node: x",
    "x" * 40,
    "x" * 41,
    " é\n'",
    "Leak",
]


def sheets_of(network):
    bnstudio.write_tables(network, BOOK)
    return {sheet.name: list(sheet.rows) for sheet in read_sheets(BOOK)}


def read(network, sheets):
    write_sheets(BOOK, sheets)
    return read_workbook(network, BOOK)


def emptied(network):
    """Of the same kinds, with no row filled in."""
    return network.made_of(network.node_with_rows(name, slice(None), np.nan) for name in network)


def assert_alike(one, other):
    for name in one:
        assert one.table(name) == pytest.approx(other.table(name), abs=1e-12)


def awkward():
    chance = np.random.default_rng(0)
    states = [
        ["TRUE", "true"],
        ["1", "1.0", "-1"],
        ["@a", "Sum", "P(@a)"],
        ["a/b", "1-2"],
        ["Source: 1", "50%"],
    ]
    nodes = [
        Node(name, states[n % 5], AWKWARD[max(n - 2, 0) : n]) for n, name in enumerate(AWKWARD)
    ]
    gate = bnstudio.Gate("OR", 2, (1, 0), [(0, 1), (0, 1, 1)])
    noisy = bnstudio.NoisyMax([[[0, 1], [1 / 3, 2 / 3]]], [1e-30, 1])
    bare = Network(
        [
            *nodes,
            Node("Gate", ["Outcome", "0"], AWKWARD[:2], definition=gate),
            Node("Sure", ["Outcome", "0"], AWKWARD[:1], [[0, 1], [1, 0]], deterministic=True),
            Node("Noisy", ["=a", "b"], ["Leak"], definition=noisy),
        ]
    )
    return bare.with_nodes(
        *(
            Node(
                n.name,
                n.states,
                n.parents,
                chance.dirichlet([0.1] * len(n.states), bare.shape(n.name)[:-1]),
            )
            for n in nodes
        )
    )


@pytest.fixture
def lawn():
    return Network(
        [
            Node("Rain", ["none", "light", "heavy"], table=[0.5, 0.3, 0.2]),
            Node("Wet", ["yes", "no"], ["Rain"], [[0.1, 0.9], [0.6, 0.4], [0.99, 0.01]]),
        ]
    )


@pytest.mark.parametrize("network", [awkward(), many_causes(8)[0], *map(noisy_network, range(3))])
def test_unchanged_tables_are_kept_and_changed_ones_arrive(network):
    bnstudio.write_tables(network, BOOK)
    assert read_workbook(network, BOOK) == (network, [], [])
    assert_alike(network, bnstudio.read_tables(emptied(network), BOOK))


def test_names_are_never_formulas():
    bnstudio.write_tables(awkward(), BOOK)
    with zipfile.ZipFile(BOOK) as book:
        formulas = [f for name in book.namelist() for f in book.read(name).split(b"<f>")[1:]]
    assert formulas
    assert all(formula.startswith((b"SUM(", b"1-SUM(")) for formula in formulas)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_saving_again_in_libreoffice_changes_nothing(tmp_path):
    bnstudio.write_tables(network := awkward(), BOOK)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again", BOOK]
    subprocess.run(command, check=True, capture_output=True)
    assert read_workbook(network, "again" / BOOK) == (network, [], [])


@pytest.mark.parametrize("seed", range(6))
def test_sheets_survive_being_rearranged(seed):
    network, chance = noisy_network(seed), random.Random(seed)

    def respelled(cell):
        if not cell.startswith("0."):
            return cell if ":" in cell else chance.choice([cell.upper(), f" {cell.lower()} "])
        return chance.choice([cell.replace(".", ","), f"{float(cell) * 100!r} %", float(cell)])

    sheets = {}
    for number, lines in enumerate(sheets_of(network).values()):
        columns = chance.sample(range(len(lines[0])), len(lines[0]))
        chance.shuffle(body := [*lines[7:], [""] * len(columns)])
        moved = [["", *(line[c] for c in columns)] for line in lines[:7] + body]
        if number:
            moved = [[*map(respelled, line), "a note"] for line in moved]
        sheets[f"Sheet {number}"] = [["From the workshop"], [], *moved]
    reading = read(emptied(network), sheets)
    assert_alike(network, reading.network)
    assert reading.notices == []


@pytest.mark.parametrize(
    ("lines", "notice"),
    [
        (
            [
                ["rain", "YES", "No"],
                ["none", 0.1, 0.9],
                ["light", 0.7, None],
                ["heavy", None, 0.01],
            ],
            "",
        ),
        ([["light", 0.7, 0.3], ["Rain", "P(yes)", "P(no)"]], "2 rows blank or missing"),
        (
            [["Rain", "yes", "no"], ["none", 10, 90], ["light", 70, 30], ["heavy", 99, 1]],
            "percentages",
        ),
        ([["Rain", "yes", "no"], ["light", 0.693, 0.297], [None, "ask Ann"]], "scaled to a sum"),
    ],
)
def test_a_sheet_typed_from_nothing(lawn, lines, notice):
    reading = read(lawn, {"wet": lines})
    assert reading.network.rows("Wet")[:, 0] == pytest.approx([0.1, 0.7, 0.99])
    assert list(map(str, reading.changes)) == ["Wet: 1 row, by up to 0.1"]
    assert notice in " ".join(reading.notices)


@pytest.mark.parametrize(
    ("row", "column", "cell", "message"),
    [
        (9, 1, 0.7, 'sheet "Wet", row 9: sums to 1.1, not 1'),
        (9, 1, 0.61, "row 9: sums to 1.01, not 1"),
        (7, 3, "P(damp)", 'row 7: "Wet" has no state for the column'),
        (9, 1, "often", 'sheet "Wet", row 9: "often" is not a probability'),
        (9, 1, -0.5, "row 9: .* is negative"),
        (9, 0, "lihgt", 'row 9: "lihgt" is not a state of "Rain". Did you mean "light"'),
        (9, 0, "none", "row 9: is for the same row of the table as row 8"),
        (9, 0, "", 'row 9: a state of "Rain" is missing'),
        (7, 2, "P(dry)", r'row 7: the heading has no column "P\(no\)"'),
        (7, 3, "P(no)", "row 7: two columns are headed"),
        (1, 0, "Node: Wett", 'sheet "Wet": "Wett" is not a node'),
        (1, 0, "Node: Rain", 'and so is the sheet "Rain"'),
    ],
)
def test_a_fault_names_the_sheet_the_row_and_the_cause(lawn, row, column, cell, message):
    sheets = sheets_of(lawn)
    sheets["Wet"][row - 1][column] = cell
    with pytest.raises(bnstudio.FileError, match=message):
        read(lawn, sheets)


def test_blank_and_unfinished_tables_come_back_as_they_were():
    network = Network([Node("A", ["x", "y"]), Node("B", ["x", "y"], table=[3, 4])])
    assert read(network, sheets_of(network)) == (network, [], [])


def test_the_commands(lawn, capsys):
    bnstudio.save(lawn, "lawn.bnjson")
    assert main(["tables", "lawn.bnjson", "-o", "book.xlsx"]) == 0
    sheets = {sheet.name: list(sheet.rows) for sheet in read_sheets(BOOK)}
    sheets["Rain"][7][:3] = 0.6, 0.3, None
    sheets["Rain"][3][1] = "Ten years of records"
    write_sheets(BOOK, sheets)
    assert main(["tables", "lawn.bnjson", "--read", "book.xlsx", "-o", "new.bnjson", "--json"]) == 0
    [change] = json.loads(capsys.readouterr().out)["changes"]
    assert change == {"node": "Rain", "rows": 1, "largest": pytest.approx(0.1), "words": True}
    rain = bnstudio.load("new.bnjson").node("Rain")
    assert (rain.definition.given.tolist(), rain.table_source) == (
        [0.6, 0.3, 0.1],
        "Ten years of records",
    )
    assert main(["tables", "lawn.bnjson", "--read", "lawn.bnjson"]) == 1
    assert "cannot be read as a workbook" in capsys.readouterr().err


def test_a_formula_with_no_saved_value_is_no_blank():
    network = Network([Node("A", ["x", "y", "z"], table=[0.125, 0.375, 0.5])])
    bnstudio.write_tables(network, "first.xlsx")
    with zipfile.ZipFile("first.xlsx") as first, zipfile.ZipFile(BOOK, "w") as second:
        for part in first.namelist():
            second.writestr(part, first.read(part).replace(b"<v>0.375</v>", b"<f>0.1*2</f><v />"))
    with pytest.raises(bnstudio.FileError, match=r'sheet "A".*a formula with no saved value'):
        read_workbook(network, BOOK)


def test_a_row_left_blank_in_a_new_table_stays_not_filled_in():
    parent = Node("P", ["p", "q"], table=[0.5, 0.5])
    sheets = sheets_of(Network([parent, Node("C", ["x", "y"], ["P"], [[0.1, 0.9], [0.3, 0.7]])]))
    sheets["C"] = [row for row in sheets["C"] if "0.3" not in row]
    reading = read(Network([parent, Node("C", ["x", "y"], ["P"])]), sheets)
    assert reading.network.sheet("C").filled.tolist() == [True, False]
    assert "1 row blank or missing, and still not filled in" in reading.notices[0]
    assert [change.rows for change in reading.changes] == [1]
