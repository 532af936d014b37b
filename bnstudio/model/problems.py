"""What stands between a network and its answers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bnstudio.errors import UnfinishedRow
from bnstudio.model.network import Network
from bnstudio.text import assignments, names, quoted


class Problem(NamedTuple):
    """Row number `row` (from 0) of `node`'s table does not sum to 1."""

    node: str
    row: int
    given: dict[str, str]
    total: float

    @property
    def message(self) -> str:
        given = f" ({', '.join(assignments(self.given.items()))})" if self.given else ""
        return f"Row {self.row + 1}{given} of {quoted(self.node)} sums to {self.total:.8g}, not 1."


def problems(network: Network, variables: Iterable[str] | None = None) -> Iterator[Problem]:
    for node in network.nodes if variables is None else map(network.node, variables):
        for row in node.unfinished_rows:
            given = network.row_states(node.name, row)
            yield Problem(node.name, row, given, float(network.rows(node.name)[row].sum()))


def require_finished_rows(network: Network, variables: Iterable[str] | None = None) -> None:
    for problem in problems(network, variables):
        raise UnfinishedRow(problem.message, problem.node, problem.row)


def not_filled_in(network: Network) -> list[str]:
    return [node.name for node in network.nodes if not node.filled_in]


def not_filled_in_notices(variables: Iterable[str]) -> tuple[str, ...]:
    """What an answer must say when it rests on these tables that are not filled in."""
    match list(variables):
        case []:
            return ()
        case [one]:
            return (f"The table of {quoted(one)} is not filled in, so it counts as uniform.",)
        case many:
            return (f"The tables of {names(many)} are not filled in, so they count as uniform.",)
