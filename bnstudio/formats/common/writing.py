"""What all writers share: their options, their result, exact numbers, and notices of losses."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bnstudio.formats.common.remarks import has_sources
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.project import Diagram, Project
from bnstudio.text import listing, names

LIBRARIES = ("bnstudio", "pgmpy", "pyagrum")
LAID_OUT = "BN Studio chose these positions itself."
"""A comment in a file whose format needs a diagram, where the project had none."""
Posteriors = Mapping[str, Mapping[str, float]]


class WriteOptions(NamedTuple):
    posteriors: Posteriors | None = None
    """For figures: variable → state → probability, drawn as bars."""
    exact: bool = True
    """Whether the posteriors are. Estimates are marked."""
    library: str = LIBRARIES[0]
    """For scripts."""


class Writing(NamedTuple):
    text: str
    notices: tuple[str, ...] = ()


def row_texts(rows: Array, separator: str) -> list[str]:
    """With the shortest digits that read back as the same floats."""
    return [separator.join(map(repr, row)) for row in rows.tolist()]


def nested_table(network: Network, variable: str, separator: str, indent: str) -> str:
    """A pair of parentheses for each axis, and a line for each row."""
    lists = [f"({row})" for row in row_texts(network.rows(variable), separator)]
    sizes: Sequence[int] = network.shape(variable)[:-1]
    for depth, size in reversed(list(enumerate(sizes, 1))):
        join = f"{separator.strip()}\n{indent}{' ' * depth}".join
        lists = [f"({join(lists[at : at + size])})" for at in range(0, len(lists), size)]
    return lists[0]


def layout_comment(project: Project, comment: str) -> str:
    """A last line that marks the diagram as nobody's work, if it is. `comment` has {} for text."""
    return f"{comment.format(LAID_OUT)}\n" if project.diagram == Diagram() else ""


def left_out(project: Project, held: Collection[str]) -> tuple[str, ...]:
    """A notice of what the project has, apart from the kinds of thing in `held`."""
    network, diagram = project.network, project.diagram
    present = {
        "the network's name": network.name,
        "labels": any(node.label for node in network.nodes),
        "state labels": any(node.state_labels for node in network.nodes),
        "descriptions": network.description or any(node.description for node in network.nodes),
        "sources": has_sources(network),
        "intervals": any(node.intervals for node in network.nodes),
        "positions": diagram.positions,
        "colours": diagram.colours,
        "notes": diagram.notes,
        "findings": project.evidence,
    }
    return _cannot_hold(present, held) + extras_left_out(project)


def extras_left_out(project: Project, held: Collection[str] = ()) -> tuple[str, ...]:
    """A notice of what the project has that few formats, if any, can hold."""
    scenarios = project.scenarios.values()
    present = {
        "exercises": project.exercises,
        "groups": project.diagram.groups,
        "likelihoods": project.likelihoods,
        "interventions": project.interventions,
        "scenarios": scenarios,
        "scenarios with likelihoods or interventions": "scenarios" in held
        and any(scenario.likelihoods or scenario.interventions for scenario in scenarios),
    }
    notices = _cannot_hold(present, held)
    if "noisy-MAX parameters" not in held and (noisy := project.network.noisy_nodes):
        notices += (f"Noisy nodes were written as full tables: {names(n.name for n in noisy)}.",)
    return notices


def _cannot_hold(present: Mapping[str, object], held: Collection[str]) -> tuple[str, ...]:
    lost = [kind for kind, found in present.items() if found and kind not in held]
    return (f"The format cannot hold {listing(lost, 10, 'or')}.",) if lost else ()


def single_states(network: Network, tool: str) -> tuple[str, ...]:
    single = [node.name for node in network.nodes if len(node.states) < 2]
    return (f"{tool} wants two states or more, and may refuse {names(single)}.",) if single else ()


def table_notices(network: Network, *, holds_gaps: bool = False) -> tuple[str, ...]:
    """`holds_gaps` says whether the format can mark a table as not filled in."""
    notices = []
    if not holds_gaps and (gaps := [node.name for node in network.nodes if not node.filled_in]):
        notices.append(f"Tables that are not filled in were written as uniform, for {names(gaps)}.")
    if unfinished := [node.name for node in network.nodes if node.unfinished_rows]:
        notices.append(
            f"Rows that do not sum to 1 were written as they are, in {names(unfinished)}; other "
            "tools may scale or refuse them."
        )
    return tuple(notices)
