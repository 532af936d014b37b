"""One small network in every format, and a project full of awkward names.

C's parents have two and three states and all its rows differ, so any wrong order of axes shows.
"""

import itertools
import math
from pathlib import Path

import numpy as np
import pytest

from bnstudio import Diagram, FileError, Network, Node, Note, Project
from bnstudio.formats.registry import read_file

C_ON = [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]
C_ROWS = "0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.5 0.5 0.6 0.4"

BIF = """// Größe
network Plot { }
variable A { type discrete [ 2 ] { a0, a1 }; property "label = Größe"; }
variable B { type discrete [ 3 ] { b0, b1, b2 }; /* three */ }
variable C { type discrete [ 2 ] { on, off }; }
probability ( A ) { table 0.25, 0.75; }
probability ( B ) { default 0.2, 0.3, 0.5; }
probability ( C | A, B ) {
  (a0, b0) 0.1, 0.9; (a0, b1) 0.2, 0.8; (a0, b2) 0.3, 0.7;
  (a1, b0) 0.4, 0.6; (a1, b1) 0.5, 0.5; (a1, b2) 0.6, 0.4;
}
"""
XMLBIF = f"""<?xml version="1.0" encoding="US-ASCII"?>
<BIF VERSION="0.3"><NETWORK><NAME>Plot</NAME>
<VARIABLE TYPE="nature"><NAME>A</NAME><OUTCOME>a0</OUTCOME><OUTCOME>a1</OUTCOME>
  <PROPERTY>position = (7010.5, -20)</PROPERTY><PROPERTY>label = Größe</PROPERTY></VARIABLE>
<VARIABLE><NAME>B</NAME><OUTCOME>b0</OUTCOME><OUTCOME>b1</OUTCOME><OUTCOME>b2</OUTCOME></VARIABLE>
<VARIABLE><NAME>C</NAME><OUTCOME>on</OUTCOME><OUTCOME>off</OUTCOME></VARIABLE>
<DEFINITION><FOR>A</FOR><TABLE>0.25 0.75</TABLE></DEFINITION>
<DEFINITION><FOR>B</FOR><TABLE>0.2 0.3 0.5</TABLE></DEFINITION>
<DEFINITION><FOR>C</FOR><GIVEN>A</GIVEN><GIVEN>B</GIVEN>
  <TABLE>{C_ROWS}</TABLE></DEFINITION>
</NETWORK></BIF>
"""
XDSL = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="Network1" numsamples="1000"><nodes>
<cpt id="A"><state id="a0"/><state id="a1"/><probabilities>0.25 0.75</probabilities></cpt>
<cpt id="B"><state id="b0"/><state id="b1"/><state id="b2"/>
  <probabilities>0.2 0.3 0.5</probabilities></cpt>
<cpt id="C"><state id="on"/><state id="off"/><parents>A B</parents>
  <probabilities>{C_ROWS}</probabilities></cpt>
</nodes><extensions><genie version="1.0" name="Plot"><comment>Of land</comment>
<node id="A"><name>Größe</name><interior color="FF8000"/><position>10 20 110 60</position>
  <comment>In “acres”</comment></node>
<node id="C"><name>C</name><interior color="e5f6f7"/><position>10 220 110 260</position></node>
<textbox><caption>One\\ntwo</caption><position>200 0 300 50</position></textbox>
</genie></extensions></smile>
"""
NET = """% A comment with a "quote
net { node_size = (80.0 40.0); name = "Plot"; HR_Desc = "Of land"; HR_Grid_X = "10"; }
node C { label = ""; position = (60 -40); states = ("on" "off"); }
node A { label = "Größe"; position = (60 160); states = ("a0" "a1");
  HR_Desc = "100% \\"flat\\";\\n{dry}"; }
discrete node B { states = (" b0" "b1 " "b2" ); }
potential (C | A B) { data
  = ((( 0.1 0.9 ) % A=a0 (first)
      ( 0.2 0.8 ) ( 0.3 0.7 )) (( 0.4 0.6 ) ( 0.5 0.5 ) ( 0.6 0.4 ))); }
potential (A |) { data = (0.25 0.75); }
potential (B) { data = (0.2 0.3 0.5); }
"""
DNE_ROWS = "(((0.1, 0.9), (0.2, 0.8), (0.3, 0.7)), ((0.4, 0.6), (0.5, 0.5), (0.6, 0.4)))"
DNE = f"""// ~->[DNET-1]->~
bnet Plot {{ comment = "Of land"; /* a "comment */
visual V1 {{ nodefont = font {{shape= "A;}}"; size= 9;}}; /# one /# two #/ }}; #/ }};
node A {{ kind = NATURE; discrete = TRUE; states = (a0, a1); parents = ();
  probs = // a0 a1
  (0.25, 0.75); title = "Größe";
  visual V1 {{ center = (60, 40); link 1 {{ path = ((1, 2), (3, 4)); }}; }}; }};
node B {{ discrete = TRUE; states = (b0, b1, b2); parents = (); probs = (0.2, 0.3, 0.5); }};
node C {{ kind = NATURE; discrete = TRUE; states = (on, off); inputs = (, b); parents = (A, B);
  probs = {DNE_ROWS}; }};
}};
"""
UAI = f"""BAYES
3
2 3 2
3
3 0 1 2 # Größe
1 1
1 0
12 {C_ROWS}
3 0.2 0.3 0.5
2 0.25 0.75
"""
SAMPLES = {"bif": BIF, "xml": XMLBIF, "xdsl": XDSL, "net": NET, "dne": DNE, "uai": UAI}

AWKWARD_NAMES = [
    *("a b", "a_b", "a-b", "a,b", "+r", "-r", "<5", ">=5", "1", "01", "1.5", " padded ", " "),
    *("node", "table", "class", "variable", "probability", "data", "Node", "TRUE", "NOTE_1"),
    *('say "no"', "it's", "back\\", "\\N\\n", "a;b{c}", "// /* /# %", "(x|y)", "&amp;<b>", "]]>"),
    *("Größe", "雨", "雪", "Дождь", "🌧", "a\u00a0b", "two\nlines", "bell\x07", "=1+1", "$x^2_#~"),
    *("x" * 40, "x" * 41, "'\\'(0-1]\\''", "'); import os; ('", "\\input{nothing}", "%1"),
]


def awkward_project(chance, count=6, fewest_states=2):
    """Random tables and every kind of detail, under names drawn from `AWKWARD_NAMES`."""

    def some(count):
        return [AWKWARD_NAMES[n] for n in chance.choice(len(AWKWARD_NAMES), count, replace=False)]

    def prose():
        return "".join(["<", *some(3), ">"]).replace("\x07", "")

    nodes = []
    for name in some(count):
        states = some(chance.integers(fewest_states, 5))
        parents = [nodes[n] for n in chance.permutation(len(nodes))[: chance.integers(4)]]
        table = chance.dirichlet([0.3] * len(states), [len(p.states) for p in parents] or None)
        edges = [-math.inf, *sorted(chance.normal(size=len(states) - 1).tolist()), math.inf]
        rising = list(itertools.pairwise(edges))
        points = [(n, n) for n in range(len(states))]
        intervals = [[], rising, rising[::-1], points, rising[:1]][chance.integers(5)]
        nodes.append(
            Node(
                name,
                states,
                [parent.name for parent in parents],
                table,
                label=prose().replace("\n", "") if chance.random() < 0.4 else "",
                description=prose(),
                state_labels={states[-1]: prose().replace("\n", "")},
                intervals=dict(zip(states, intervals)),
            )
        )
    nodes = [nodes[n] for n in chance.permutation(count)]
    positions = {
        n.name: (200 * at + 100, int(chance.integers(100, 900))) for at, n in enumerate(nodes)
    }
    diagram = Diagram(positions, {nodes[0].name: "#123abc"}, [Note(prose(), (300, 1000))])
    likeliest = nodes[1].states[
        np.argmax(nodes[1].definition.given.reshape(-1, len(nodes[1].states)).sum(0))
    ]
    return Project(Network(nodes, "Plot 7", prose()), diagram, {nodes[1].name: likeliest})


def opened(extension, *changes):
    """The sample's project and notices, after each pair in `changes` replaces old text by new."""
    text = SAMPLES[extension]
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text
        text = text.replace(old, new)
    Path(f"plot.{extension}").write_bytes(text.encode())
    return read_file(f"plot.{extension}")[0]


def c_on(project):
    return project.network.table("C")[..., 0].tolist()


def assert_refused(extension, old, new, message):
    with pytest.raises(FileError, match=f"^plot.{extension}, {message}"):
        opened(extension, old, new)
