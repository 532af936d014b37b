"""The one way in to an analysis, for Python, the commands and the window."""

from bnstudio.analysis import Analysis as Analysis
from bnstudio.analysis import Result as Result
from bnstudio.inference.query import Query
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network


def outcome_of(
    analysis: Analysis[Result],
    network: Network,
    query: Query,
    memory_limit: float | None = None,
    job: Job = UNWATCHED,
) -> Result:
    """Impossible evidence is reported by the findings that are to blame."""
    return analysis(network, query, memory_limit, job)
