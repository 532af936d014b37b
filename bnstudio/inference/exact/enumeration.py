"""Inference by enumeration. It shares no code with the other methods, so it can check them."""

import math
from collections.abc import Iterator

import numpy as np

from bnstudio.errors import TooCostly
from bnstudio.inference.compile.compiled import Compiled
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.jobs import Job
from bnstudio.model import Array
from bnstudio.text import big_number, counted

MOST_COMBINATIONS = 2**24
MOST_LOOKUPS = 2**30


def enumeration(question: SolverInput) -> Iterator[Result]:
    compiled = question.compiled
    free = [variable for variable in compiled.relevant if variable not in compiled.known]
    logs = _log_joint(compiled, free, question.job)
    largest = float(logs.max())
    if largest == -math.inf:
        raise compiled.impossible()
    weights = np.exp(logs - largest)
    flat = np.zeros(question.starts[-1])
    for group, span in question.spans():
        summed = np.einsum(weights, range(len(free)), [free.index(v) for v in group if v in free])
        cells = tuple(compiled.known.get(v, slice(None)) for v in group)
        flat[span].reshape([compiled.sizes[v] for v in group])[cells] = summed / summed.sum()
    yield Result(flat, question.report(largest + math.log(weights.sum()), exact=True))


def _log_joint(compiled: Compiled, free: list[int], job: Job) -> Array:
    """P(x, e) for each combination x, as a logarithm: any number of findings stays in range."""
    variables, shape = compiled.relevant, [compiled.sizes[variable] for variable in free]
    combinations = math.prod(shape)
    if combinations > MOST_COMBINATIONS or combinations * len(variables) > MOST_LOOKUPS:
        raise TooCostly(
            f"Enumeration would take too long: it would look up {counted(len(variables), 'table')} "
            f"for each of {big_number(combinations)} combinations of states. Use another method.",
            combinations,
            compiled.names(free),
        )
    state = {variable: np.array(seen) for variable, seen in compiled.known.items()}
    state |= dict(zip(free, np.indices(shape, sparse=True)))
    joint = np.zeros(shape)
    for variable, name in zip(variables, compiled.names(variables)):
        job.check()
        table = compiled.plain_network.table(name)
        cell = tuple(state[member] for member in compiled.families[variable])
        with np.errstate(divide="ignore"):
            joint += np.log(table[cell] / table.sum(axis=-1)[cell[:-1]])
    return joint
