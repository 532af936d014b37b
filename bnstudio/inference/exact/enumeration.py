"""Inference by enumeration. It shares no code with the other methods, so it can check them."""

import math
from collections.abc import Collection

import numpy as np

from bnstudio.errors import TooCostly
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.network import Network
from bnstudio.model.node import Array
from bnstudio.model.project import Evidence
from bnstudio.text import big_number, counted

MOST_COMBINATIONS = 2**24
MOST_LOOKUPS = 2**30


def log_joint(
    network: Network,
    variables: Collection[str],
    evidence: Evidence,
    job: Job = UNWATCHED,
) -> tuple[list[str], Array]:
    """The free variables, and log P(x, e) for every combination x of their states.

    `variables` must include their own ancestors. Logarithms keep any number of findings in range.
    """
    free = [v for v in variables if v not in evidence and len(network.states(v)) > 1]
    shape = [len(network.states(variable)) for variable in free]
    combinations = math.prod(shape)
    if combinations > MOST_COMBINATIONS or combinations * len(variables) > MOST_LOOKUPS:
        raise TooCostly(
            f"Enumeration would take too long: it would look up {counted(len(variables), 'table')} "
            f"for each of {big_number(combinations)} combinations of states. Use another method.",
            combinations,
            tuple(free),
        )
    state = dict.fromkeys(variables, np.array(0))
    state |= {v: np.array(network.state_number(v, seen)) for v, seen in evidence.items()}
    state |= dict(zip(free, np.indices(shape, sparse=True)))
    joint = np.zeros(shape)
    for variable in variables:
        job.check()
        table = network.table(variable)
        row = tuple(state[parent] for parent in network.parents(variable))
        with np.errstate(divide="ignore"):
            joint += np.log(table[(*row, state[variable])] / table.sum(axis=-1)[row])
    return free, joint
