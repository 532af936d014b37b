"""Filtering and smoothing in a hidden Markov model."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bnstudio.errors import InvalidQuery
from bnstudio.inference.engine import Engine
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.project import Evidence


class OverTime(NamedTuple):
    """Each array has a row for each of `variables`, and a column for each state."""

    variables: tuple[str, ...]
    states: tuple[str, ...]
    filtered: Array
    """Given the evidence up to each time."""
    smoothed: Array
    """Given all of the evidence."""


def hidden_chain(network: Network) -> tuple[str, ...]:
    """The hidden variables, first to last; or none, if this is not a chain with readings."""
    dag = network.dag
    chain = [variable for variable in dag.topological_order if dag.children[variable]]
    is_chain = (
        len(chain) > 1
        and sum(map(len, dag.parents.values())) == len(network) - 1
        and all(len(parents) <= 1 for parents in dag.parents.values())
        and all(dag.parents[later] == (earlier,) for earlier, later in pairwise(chain))
        and len({network.states(variable) for variable in chain}) == 1
    )
    return tuple(chain) if is_chain else ()


def over_time(network: Network, evidence: Evidence, job: Job = UNWATCHED) -> OverTime:
    chain = hidden_chain(network)
    if not chain:
        raise InvalidQuery(
            "This is not a hidden Markov model: that is one chain of variables with the "
            "same states, "
            "whose other children are readings."
        )
    beliefs, hidden = Engine(network).beliefs(evidence, job), set(chain)
    filtered, logs = [], np.zeros(1)
    for variable in chain:
        job.check()
        logs = np.logaddexp.reduce(logs[:, None] + LOGARITHMS.lift(network.rows(variable)), axis=0)
        if variable in evidence:
            logs += LOGARITHMS.lift(beliefs[variable].array)
        for reading in network.children(variable):
            if reading in evidence and reading not in hidden:
                logs += LOGARITHMS.lift(
                    network.rows(reading)[:, network.state_number(reading, evidence[reading])]
                )
        logs -= np.logaddexp.reduce(logs)
        filtered.append(np.exp(logs))
    smoothed = [beliefs[variable].array for variable in chain]
    return OverTime(chain, network.states(chain[0]), np.array(filtered), np.array(smoothed))
