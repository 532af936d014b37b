"""The one way in to the worked solutions."""

from collections.abc import Sequence

from bnstudio.classroom.solutions.by_elimination import Elimination, by_elimination
from bnstudio.classroom.solutions.by_enumeration import by_enumeration
from bnstudio.classroom.solutions.by_junction_tree import by_junction_tree
from bnstudio.classroom.solutions.solution import METHOD_TITLES, Solution
from bnstudio.classroom.solutions.worked_problem import WorkedProblem
from bnstudio.errors import InvalidQuery
from bnstudio.inference.compile.unfolding import in_textbook_terms
from bnstudio.inference.query import Query
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network
from bnstudio.model.problems import require_finished_rows
from bnstudio.text import names, quoted


def require_valid(network: Network, query: Query) -> None:
    if not query.targets:
        raise InvalidQuery("Name at least one variable to ask about.")
    if len(set(query.targets)) < len(query.targets) or not query.event.keys() <= set(query.targets):
        raise InvalidQuery(f"{query} repeats a target, or gives a state to something else.")
    for target in query.targets:
        network.node(target)
    for variable, state in (*query.evidence.items(), *query.event.items()):
        network.state_number(variable, state)


def solve(
    network: Network,
    query: Query,
    method: str | None = None,
    order: Sequence[str] | None = None,
    heuristic: str = "auto",
    *,
    prune: bool = True,
    fractions: bool = False,
    partial: bool = False,
    job: Job = UNWATCHED,
) -> Solution:
    """By default by enumeration or, if there is an order, by elimination."""
    method = method or ("enumeration" if order is None else "elimination")
    if method not in METHOD_TITLES:
        raise InvalidQuery(f"Solutions are worked by {names(METHOD_TITLES)}, not {quoted(method)}.")
    if order is not None and method != "elimination":
        raise InvalidQuery(f"The method {quoted(method)} takes no elimination order.")
    require_valid(network, query)
    network, query, reworded = in_textbook_terms(network, query)
    require_finished_rows(network)
    setting = WorkedProblem(network, query, prune, fractions, job, reworded)
    if method == "elimination":
        return by_elimination(setting, Elimination(setting, order, heuristic, partial=partial))
    return by_enumeration(setting) if method == "enumeration" else by_junction_tree(setting)
