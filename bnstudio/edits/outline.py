"""Many nodes and arrows at once, from a typed list."""

import re
from typing import NamedTuple

from bnstudio.edits import structure as edits
from bnstudio.errors import InvalidNetwork
from bnstudio.model import Node, Project
from bnstudio.text import names, quoted, suggestion

_USUAL_STATES = ("yes", "no")
MOST_LINES = 2000


class _Line(NamedTuple):
    number: int
    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]


def with_outline(project: Project, text: str) -> Project:
    """Each line is `name: states <- parents`, and may leave out either list.

    A line about a node that is there already adds to its parents.

    >>> grown = with_outline(Project(), "Wet <- Rain\\nRain: none, light, heavy").network
    >>> grown.parents("Wet"), grown.states("Wet"), grown.states("Rain")
    (('Rain',), ('yes', 'no'), ('none', 'light', 'heavy'))
    """
    lines = [_parse(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MOST_LINES:
        raise InvalidNetwork(f"The list has {len(lines):,} lines; the limit is {MOST_LINES:,}.")
    known = {node.name: node.states for node in project.network.nodes}
    for line in sorted(lines, key=lambda line: not line.states):
        states = known.setdefault(line.name, line.states or _USUAL_STATES)
        if line.states not in ((), states):
            raise _fault(line, f"{quoted(line.name)} already has the states {names(states)}.")
    new: dict[str, Node] = {}
    for line in lines:
        for parent in line.parents:
            if parent not in known:
                advice = suggestion(parent, known) or " Give it a line of its own."
                raise _fault(line, f"there is no node {quoted(parent)}.{advice}")
        if line.name not in project.network:
            parents = (*(new[line.name].parents if line.name in new else ()), *line.parents)
            try:
                new[line.name] = Node(line.name, known[line.name], dict.fromkeys(parents))
            except InvalidNetwork as error:
                raise _fault(line, str(error)) from None
    project = edits.with_nodes(project, *new.values())
    for line in lines:
        for parent in line.parents:
            if parent not in project.network.parents(line.name):
                project = edits.add_arrow(project, parent, line.name)
    return project


def _parse(number: int, text: str) -> _Line:
    # Cells pasted from a spreadsheet are parted by tabs.
    node, *parents = re.split(r"<-(?!\d)|←", text, maxsplit=1)
    name, *states = re.split(r"[:\t]", node.strip(), maxsplit=1)
    line = _Line(number, name.strip(), _items(*states), _items(*parents))
    if "->" in name or "→" in name:
        raise _fault(line, 'name the child first, as in "Wet <- Rain".')
    if not line.name:
        raise _fault(line, "it must start with a node's name.")
    return line


def _items(text: str = "") -> tuple[str, ...]:
    return tuple(
        filter(None, map(str.strip, re.split(r"[;\t]" if ";" in text else r"[,\t]", text)))
    )


def _fault(line: _Line, message: str) -> InvalidNetwork:
    return InvalidNetwork(f"Line {line.number}: {message}", line.name)
