"""Loopy belief propagation: sum-product messages, in logarithms, passed round until they settle."""

import math
from collections.abc import Iterator

import numpy as np

from bnstudio.inference.approximate.factor_graph import MOST_ITERATIONS, FactorGraph, with_joints
from bnstudio.inference.exact.arithmetic import log_sum
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model import Array

_TOLERANCE = 1e-8
_UNDAMPED_ITERATIONS = 30
_SMALLEST_LOG = -1e7
"""A loop of zeros can drive a message down for ever, until subtraction loses its digits."""


@with_joints
def propagate(question: SolverInput) -> Iterator[Result]:
    """The beliefs after each iteration. A zero is a true zero, so it can prove impossibility."""
    graph = FactorGraph(question)
    looped = graph.has_loop
    messages = [np.zeros(cells.shape) for stack in graph.stacks for cells in stack.cells]
    beliefs = np.zeros(graph.length)
    for iteration in range(1, MOST_ITERATIONS + 1):
        question.job.check()
        totals, cavities = _at_variables(graph, messages)
        earlier, (beliefs, log_sums) = beliefs, graph.softmax(totals)
        sent, log_tables = _from_tables(graph, cavities, _SMALLEST_LOG if looped else -math.inf)
        if looped and iteration > _UNDAMPED_ITERATIONS:
            sent = [(new + old) / 2 for new, old in zip(sent, messages)]
        # Without loops even the smallest messages settle, and they may matter further on.
        scale = np.exp if looped else lambda logs: np.maximum(logs, -1e300)
        changes = [np.abs(scale(new) - scale(old)).max() for new, old in zip(sent, messages)]
        change = max([*changes, np.abs(beliefs - earlier).max(initial=0)])
        messages, converged = sent, bool(change < _TOLERANCE)

        degrees = graph.gather([np.ones(message.shape) for message in messages])[graph.starts]
        bethe = graph.log_constant + log_tables + float(((1 - degrees) * log_sums).sum())
        yield graph.result(beliefs, bethe, iteration, converged)
        if converged:
            return


def _at_variables(graph: FactorGraph, messages: list[Array]) -> tuple[Array, list[Array]]:
    """Each variable's product of messages, and for each edge that of all the others."""
    zeros = [np.isinf(message) for message in messages]
    finite = [np.where(zero, 0.0, message) for zero, message in zip(zeros, messages)]
    totals, zero_counts = graph.gather(finite), graph.gather([zero * 1.0 for zero in zeros])
    edges = (cells for stack in graph.stacks for cells in stack.cells)
    cavities = [
        np.where(zero_counts[cells] > zero, -math.inf, totals[cells] - own)
        for cells, own, zero in zip(edges, finite, zeros)
    ]
    return np.where(zero_counts > 0, -math.inf, totals), cavities


def _from_tables(
    graph: FactorGraph, cavities: list[Array], floor: float
) -> tuple[list[Array], float]:
    """The new messages, and the tables' part of the Bethe estimate of log P(e)."""
    sent, log_tables, incoming = [], 0.0, iter(cavities)
    for stack in graph.stacks:
        received = [next(incoming) for _ in stack.cells]
        for axis in range(len(received)):
            others = stack.other_axes(axis)
            terms = sum((stack.along(other, received[other]) for other in others), stack.logs)
            message = log_sum(terms, others)
            if axis == 0:
                log_tables += float(log_sum(message + received[0], (0,)).sum())
            if log_tables == -math.inf:
                raise graph.impossible()
            message -= message.max(axis=0)
            sent.append(np.where(message > -math.inf, np.maximum(message, floor), message))
    return sent, log_tables
