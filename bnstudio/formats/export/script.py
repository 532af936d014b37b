"""Writes a Python script that rebuilds the network. All text goes through `repr`."""

import math
from collections.abc import Callable, Iterator

from bnstudio.errors import FileError
from bnstudio.formats.common.writing import (
    LIBRARIES,
    WriteOptions,
    Writing,
    left_out,
    row_texts,
    table_notices,
)
from bnstudio.model.node import Array
from bnstudio.model.project import Project
from bnstudio.text import listing, quoted


def write(project: Project, options: WriteOptions) -> Writing:
    if options.library not in LIBRARIES:
        choices = listing(LIBRARIES, conjunction="or")
        raise FileError(f"A script can use {choices}, but not {quoted(options.library)}.")
    lines, held = _SCRIPTS[options.library]
    text = "\n".join(
        ['"""A Bayesian network, exported from BN Studio."""', "", *lines(project), ""]
    )
    if held is None:
        return Writing(text)
    return Writing(text, left_out(project, held) + table_notices(project.network))


def _bnstudio(project: Project) -> Iterator[str]:
    network, diagram = project.network, project.diagram
    if any(math.isinf(low - high) for n in network.nodes for low, high in n.intervals.values()):
        yield "from math import inf\n"
    yield "import bnstudio\n\nnetwork = bnstudio.Network(\n    ["
    for node in network.nodes:
        yield f"        bnstudio.Node(\n            {node.name!r},"
        yield from _keywords(12, states=list(node.states), parents=list(node.parents))
        if noisy := node.noisy:
            yield "            noisy=bnstudio.NoisyMax(\n                ["
            yield from (f"                    {cause.tolist()!r}," for cause in noisy.causes)
            yield "                ],"
            yield from _keywords(16, leak=noisy.leak.tolist(), ranking=noisy.ranking)
            yield "            ),"
        elif node.filled_in:
            yield f"            table={_matrix(network.rows(node.name), 12)},"
        intervals = {state: _floats(ends) for state, ends in node.intervals.items()}
        yield from _keywords(12, **{key: getattr(node, key) for key in _PLAIN_FIELDS})
        yield from _keywords(12, state_labels=dict(node.state_labels), intervals=intervals)
        yield "        ),"
    yield "    ],"
    yield from _keywords(
        4, name=network.name, description=network.description, source=network.source
    )
    yield f")\nevidence = {dict(project.evidence)!r}\ndiagram = bnstudio.Diagram("
    positions = {name: _floats(at) for name, at in diagram.positions.items()}
    yield from _keywords(
        4, positions=positions, colours=dict(diagram.colours), compact=sorted(diagram.compact)
    )
    if diagram.groups:
        yield f"    groups=[{', '.join(f'bnstudio.{group!r}' for group in diagram.groups)}],"
    if diagram.notes:
        yield "    notes=["
        yield from (
            f"        bnstudio.Note({text!r}, {_floats(at)})," for text, at in diagram.notes
        )
        yield "    ],"
    yield ")\nexercises = [" + "]" * (not project.exercises)
    for exercise in project.exercises:
        plain = vars(exercise) | {
            "evidence": dict(exercise.evidence),
            "event": dict(exercise.event),
        }
        yield f"    bnstudio.Exercise({', '.join(f'{k}={v!r}' for k, v in plain.items())}),"
    yield from ["]"] if project.exercises else []
    yield "project = bnstudio.Project(\n    network,\n    diagram,\n    evidence,\n    exercises,"
    given = {"likelihoods": project.likelihoods, "interventions": project.interventions}
    yield from _keywords(4, **given)
    if project.scenarios:
        yield "    scenarios={"
        yield from (f"        {n!r}: bnstudio.{given!r}," for n, given in project.scenarios.items())
        yield "    },"
    yield ")"
    yield _MAIN


def _pgmpy(project: Project) -> Iterator[str]:
    network = project.network
    yield "from pgmpy.factors.discrete import TabularCPD"
    yield "from pgmpy.models import DiscreteBayesianNetwork\n\nstates = {"
    yield from (f"    {node.name!r}: {list(node.states)!r}," for node in network.nodes)
    yield f"}}\nnetwork = DiscreteBayesianNetwork()\nnetwork.name = {network.name!r}"
    yield "network.add_nodes_from(states)"
    yield _ADD_TO_PGMPY
    yield from _additions(project)


def _pyagrum(project: Project) -> Iterator[str]:
    network = project.network
    yield f"import pyagrum as gum\n\nnetwork = gum.BayesNet({network.name!r})"
    for node in network.nodes:
        arguments = f"{node.name!r}, {node.title!r}, {list(node.states)!r}"
        yield f"network.add(gum.LabelizedVariable({arguments}))"
    yield _ADD_TO_PYAGRUM
    yield from _additions(project)


def _additions(project: Project) -> Iterator[str]:
    network = project.network
    for node in network.nodes:
        rows = _matrix(network.rows(node.name), 0)
        yield f"add_table({node.name!r}, {list(node.parents)!r}, {rows})"
    yield f"evidence = {dict(project.evidence)!r}"
    yield _MAIN


def _keywords(indent: int, **values: object) -> Iterator[str]:
    return (f"{' ' * indent}{key}={value!r}," for key, value in values.items() if value)


def _matrix(rows: Array, indent: int) -> str:
    lines = row_texts(rows, ", ")
    if len(lines) == 1:
        return f"[[{lines[0]}]]"
    return "".join(["[\n", *(f"{' ' * indent}    [{row}],\n" for row in lines), " " * indent, "]"])


def _floats(pair: tuple[float, float]) -> tuple[float, float]:
    """numpy's own numbers would print with its name."""
    return float(pair[0]), float(pair[1])


_PLAIN_FIELDS = "label description source table_description table_source deterministic".split()
_MAIN = '\nif __name__ == "__main__":\n    print(network)'
_ADD_TO_PGMPY = '''

def add_table(name, parents, rows):
    """A row for each combination of parent states, the last parent changing fastest."""
    network.add_edges_from([(parent, name) for parent in parents])
    sizes = [len(states[parent]) for parent in parents]
    names = {variable: states[variable] for variable in [name, *parents]}
    columns = list(zip(*rows))
    network.add_cpds(TabularCPD(name, len(states[name]), columns, parents, sizes, names))

'''
_ADD_TO_PYAGRUM = '''

def add_table(name, parents, rows):
    """A row for each combination of parent states, the last parent changing fastest."""
    for parent in reversed(parents):  # pyAgrum's first parent changes fastest.
        network.addArc(parent, name)
    network.cpt(name).fillWith([number for row in rows for number in row])

'''
_SCRIPTS: dict[str, tuple[Callable[[Project], Iterator[str]], set[str] | None]] = {
    "bnstudio": (_bnstudio, None),
    "pgmpy": (_pgmpy, {"the network's name", "findings"}),
    "pyagrum": (_pyagrum, {"the network's name", "findings", "labels"}),
}
"""With the kinds of detail that each holds, where that is not all."""
