"""The changes of arrows that would give a network the structure that was learnt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bnstudio import edits
from bnstudio.gui.canvas.links import Link
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.learning.structure.learn import Structure
from bnstudio.model.network import Network
from bnstudio.model.project import Project


class Suggestion(NamedTuple):
    change: Literal["Add", "Reverse", "Remove"]
    tail: str
    head: str
    """Of the arrow as it would be, unless it is to be removed."""
    undecided: bool = False
    strength: float | None = None

    def link(self, *, emphasised: bool) -> Link:
        if self.undecided:
            return Link(self.tail, self.head, "undecided", emphasised=emphasised)
        if self.change == "Remove":
            return Link(self.tail, self.head, "removal", emphasised=emphasised)
        text = "reverse" if self.change == "Reverse" else ""
        return Link(self.tail, self.head, "suggested", text, emphasised)


def suggestions(found: Structure, network: Network) -> list[Suggestion]:
    """The strongest first. The arrows of nodes that have no column are left alone."""
    present, wanted = set(network.dag.arrows), found.strengths
    new = [
        Suggestion("Reverse" if a[::-1] in present else "Add", *a, a in found.undecided, wanted[a])
        for a in found.arrows
        if a not in present
    ]
    return new + [
        Suggestion("Remove", *a)
        for a in network.dag.arrows
        if all(end in found.network for end in a) and a not in wanted and a[::-1] not in wanted
    ]


def accepted(project: Project, chosen: Sequence[Suggestion], job: Job = UNWATCHED) -> Project:
    """Arrows go before any come, so that no cycle forms on the way."""
    gone = [(s.tail, s.head) for s in chosen if s.change == "Remove"]
    gone += [(s.head, s.tail) for s in chosen if s.change == "Reverse"]
    project = edits.remove(project, arrows=gone)
    for suggestion in chosen:
        job.check()
        if suggestion.change != "Remove":
            project = edits.add_arrow(project, suggestion.tail, suggestion.head)
    return project
