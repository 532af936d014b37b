"""The one way in to an analysis, for Python, the commands and the window."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from bnstudio.inference.query import Query
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network


class _Noticed(Protocol):
    @property
    def notices(self) -> tuple[str, ...]: ...


Result = TypeVar("Result", bound=_Noticed)
Analysis = Callable[[Network, Query, float | None, Job], Result]
"""Its third argument is a limit on memory, in bytes."""


def outcome_of(
    analysis: Analysis[Result],
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    job: Job = UNWATCHED,
) -> Result:
    """Impossible evidence is reported by the findings that are to blame."""
    return analysis(network, query, memory_limit, job)
