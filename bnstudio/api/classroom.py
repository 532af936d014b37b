"""The classroom's questions for Python programs. Notices become warnings here."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from bnstudio.api.contents import as_project, warned
from bnstudio.api.queries import Targets, query_from
from bnstudio.classroom.independence import Independence, of_pair
from bnstudio.classroom.practice.generating import generate as exercises
from bnstudio.classroom.practice.handout import make_handout
from bnstudio.classroom.practice.kinds import pose
from bnstudio.classroom.solutions.solution import Solution
from bnstudio.classroom.solutions.solving import solve
from bnstudio.drawing.publish import publish
from bnstudio.errors import warn
from bnstudio.formats.registry import PathLike
from bnstudio.graph import separation
from bnstudio.inference.arguments import one_or_several, require_network
from bnstudio.inference.temporal import filtering as chains
from bnstudio.model import Given, Network, Project

__all__ = [
    "exercises",
    "handout",
    "independent",
    "markov_blanket",
    "over_time",
    "pose",
    "separated_from",
    "solution",
]


def solution(
    network: Network,
    target: Targets,
    evidence: Given | None = None,
    *,
    method: str | None = None,
    order: Sequence[str] | None = None,
    heuristic: str = "auto",
    prune: bool = True,
    fractions: bool = False,
) -> Solution:
    """A worked solution by "enumeration", "elimination" or "junction-tree"."""
    query = query_from(network, target, evidence)
    return warned(solve(network, query, method, order, heuristic, prune=prune, fractions=fractions))


def independent(network: Network, one: str, other: str, given: Iterable[str] = ()) -> Independence:
    """True if the two are d-separated. It prints as the reason, path by path."""
    return of_pair(require_network(network), one, other, one_or_several(given))


def separated_from(network: Network, variable: str, given: Iterable[str] = ()) -> tuple[str, ...]:
    """The variables that are d-separated from one, given others."""
    require_network(network)
    known = {network.node(name).name for name in (variable, *one_or_several(given))}
    joined = separation.connected_to(network.dag, variable, known)
    return tuple(name for name in network if name not in joined and name not in known)


def markov_blanket(network: Network, variable: str) -> tuple[str, ...]:
    """A variable's parents, its children and their other parents."""
    blanket = separation.markov_blanket(require_network(network).dag, network.node(variable).name)
    return tuple(name for name in network if name in blanket)


def over_time(network: Network, evidence: Given | None = None) -> chains.OverTime:
    """Filtering and smoothing in a hidden Markov model."""
    return warned(chains.over_time(network, evidence))


def handout(
    content: Project | Network, path: PathLike, *, answers: bool = False, fractions: bool = False
) -> None:
    """Write the project's exercises, or their answer key, as .pdf, .html, .md, .tex or .txt."""
    made = make_handout(as_project(content), answers=answers, fractions=fractions)
    publish(made.blocks, Path(path))
    warn(made.notices)
