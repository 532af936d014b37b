"""A printable account of a whole model: its diagram, words, states, priors and numbers."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from bnstudio.documents.network_figure import network_figure
from bnstudio.documents.tree import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Shelf,
    Strong,
    Table,
    table_of,
)
from bnstudio.errors import TooCostly, UnfinishedRow
from bnstudio.formats.common.intervals import interval_name
from bnstudio.formats.workbook.form import Form
from bnstudio.inference.answers import Beliefs
from bnstudio.inference.engine import Engine
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.kinds import kind_name
from bnstudio.model.moments import moments
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.problems import not_filled_in, not_filled_in_notices
from bnstudio.model.project import Project
from bnstudio.text import counted, listing, names

_MOST_ROWS = 2048
_PAGE_WIDTH, _WIDEST_TABLE, _NUMBER_WIDTH = 84, 115, 8
"""In characters. A table that is a little wider than the page is shrunk."""


class ModelReport(NamedTuple):
    blocks: list[Block]
    notices: list[str]


def title_of(network: Network, file_name: str) -> str:
    return network.name or PurePath(file_name.removesuffix(".gz")).stem or "Bayesian network"


def report_of(project: Project, job: Job = UNWATCHED, file_name: str = "") -> ModelReport:
    """Of the model itself: the findings play no part."""
    network = project.network
    notices = list(not_filled_in_notices(not_filled_in(network)))
    try:
        priors = Engine(network).beliefs({}, job=job) if len(network) else None
    except (TooCostly, UnfinishedRow) as error:
        priors = None
        notices.append(f"The report has no priors. {error}")
    forms = [Form(network, name) for name in network.dag.topological_order]
    if long := [form.node.name for form in forms if form.length > _MOST_ROWS]:
        notices.append(
            f"Only the first {_MOST_ROWS:,} rows are printed of {names(long)}. A workbook "
            "holds more."
        )

    blocks: list[Block] = [Heading(title_of(network, file_name), 1)]
    blocks += _words(network.description, "Source", network.source)
    size = f"{counted(len(network), 'node')} and {counted(len(network.dag.arrows), 'arrow')}"
    meaning = " A prior is a state's probability before any finding." * (priors is not None)
    blocks += [Paragraph(f"The network has {size}.{meaning}"), *map(Paragraph, notices)]
    if forms:
        blocks += [network_figure(project, list(network)), *_diagram_words(project)]
        blocks += [Heading("Nodes"), _overview([form.node for form in forms])]
    scenarios = [
        Paragraph(Strong(f"{name}: "), ", ".join(given.terms(network)) or "no evidence")
        for name, given in project.scenarios.items()
    ]
    blocks += [Heading("Scenarios"), Bullets(scenarios)] if scenarios else []
    for form in forms:
        job.check()
        blocks += _section(network, form, priors)
    return ModelReport(blocks, notices)


def _words(description: str, title: str, source: str) -> list[Block]:
    blocks: list[Block] = [Paragraph(line) for line in description.splitlines() if line.strip()]
    lines = [line for line in source.splitlines() if line.strip()]
    return blocks + [Paragraph(Strong(f"{title}: "), line) for line in lines]


def _diagram_words(project: Project) -> list[Block]:
    diagram = project.diagram
    groups = [
        Paragraph(Strong(f"{g.title or 'Group'}: "), ", ".join(g.nodes)) for g in diagram.groups
    ]
    notes = [Paragraph(note.text) for note in diagram.notes]
    return [
        block
        for title, items in (("Groups", groups), ("Notes", notes))
        for block in (Heading(title), Bullets(items))
        if items
    ]


def _overview(nodes: Sequence[Node]) -> Table:
    rows = [
        (node.name, listing(node.parents, 4, "and") or "–", _kind(node), f"{len(node.states):,}")
        for node in nodes
    ]
    return Table(["Node", "Parents", "Kind", "States"], len(rows), rows.__getitem__, 3, len(rows))


def _kind(node: Node) -> str:
    return kind_name(node) if node.filled_in else "Not filled in"


def _section(network: Network, form: Form, priors: Beliefs | None) -> Iterator[Block]:
    node = form.node
    yield Heading(node.title if node.title_shows_name else f"{node.title} ({node.name})")
    yield from _words(node.description, "Source", node.source)
    for title, others in (("Parents", node.parents), ("Children", network.children(node.name))):
        if others:
            yield Paragraph(Strong(f"{title}: "), ", ".join(others))
    if priors is not None and (spread := moments(node, priors[node.name].values())):
        yield Paragraph(Strong("Before any finding: "), spread.text())
    if node.noisy:
        order = " < ".join(node.states[number] for number in reversed(node.noisy.ranking))
        yield Paragraph(
            Strong(f"{kind_name(node)}. "),
            "A row has the chances that one cause gives alone, and the leak stands for all other "
            f"causes. The node takes the strongest outcome, in the order {order}.",
        )
    elif not node.filled_in:
        yield Paragraph("The table is not filled in, so it counts as uniform.")
    # The table of a node with no parents is its prior.
    tables = list(_tables(form)) if node.filled_in and (form.keys or priors is None) else []
    tables.insert(0, _states(node, priors))
    yield from [Shelf(tables)] if sum(map(_width, tables)) < _PAGE_WIDTH else tables
    yield from _words(node.table_description, "Source of the numbers", node.table_source)


def _width(table: Table) -> int:
    rows = [table.heading, *map(table.row, range(min(table.length, 16)))]
    return sum(max(len(str(cell)) for cell in column) + 3 for column in zip(*rows))


def _states(node: Node, priors: Beliefs | None) -> Table:
    columns: dict[str, Sequence[str]] = {"State": node.states}
    if node.state_labels:
        columns["Label"] = [node.state_labels.get(state, "") or "–" for state in node.states]
    if ends := node.intervals:
        columns["Stands for"] = [interval_name(ends[s]) if s in ends else "–" for s in node.states]
    labels = len(columns)
    if priors is not None:
        columns["Prior"] = [f"{priors[node.name][state]:.6g}" for state in node.states]
    return table_of(list(columns), list(zip(*columns.values())), labels)


def _tables(form: Form) -> Iterator[Table]:
    """One that is too wide for a page comes in parts, each with some of the states."""
    node, rows, keys = form.node, form.rows, form.keys
    labels = [[cell or "–" for cell in each] for each, _ in zip(form.labels, range(_MOST_ROWS))]

    def part(heading: Sequence[str], cells: Callable[[int], Sequence[str]]) -> Table:
        return Table(
            [*keys, *heading],
            form.length,
            lambda at: [*labels[at], *cells(at)],
            len(keys),
            _MOST_ROWS,
        )

    def numbers(states: slice) -> Table:
        return part(headings[states], lambda at: [f"{value:.6g}" for value in rows[at, states]])

    if node.deterministic:
        yield part(["Outcome"], lambda at: [node.states[rows[at].argmax()]])
        return
    headings = [f"P({state})" for state in node.states]
    beside = sum(max(map(len, column)) + 3 for column in zip(keys, *labels))
    start, used = 0, beside
    for at, heading in enumerate(headings):
        width = max(len(heading), _NUMBER_WIDTH) + 3
        if used + width > _WIDEST_TABLE and at > start + 1:
            yield numbers(slice(start, at))
            start, used = at, beside
        used += width
    yield numbers(slice(start, None))
