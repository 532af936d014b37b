"""Mean-field: the product of independent distributions that lies closest to the posterior."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bnstudio.inference.approximate.factor_graph import (
    MOST_ITERATIONS,
    FactorGraph,
    Stack,
    with_joints,
)
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model import Array

_TOLERANCE = 1e-7
_LOG_OF_ZERO = -750.0
"""Below the logarithm of any float. Minus infinity would rule out every state at the start."""


@with_joints
def ascend(question: SolverInput) -> Iterator[Result]:
    """Coordinate ascent. Variables that share no table move together, so the bound never falls."""
    graph = FactorGraph(question)
    stacks = [stack._replace(logs=np.maximum(stack.logs, _LOG_OF_ZERO)) for stack in graph.stacks]
    turns = _turns(graph)
    beliefs, _ = graph.softmax(np.zeros(graph.length))
    for iteration in range(1, MOST_ITERATIONS + 1):
        earlier = beliefs
        for moving in turns:
            question.job.check()
            fields = [
                _expected(stack, beliefs, stack.other_axes(axis))
                for stack in stacks
                for axis in range(len(stack.cells))
            ]
            beliefs = np.where(moving, graph.softmax(graph.gather(fields))[0], beliefs)
        converged = bool(np.abs(beliefs - earlier).max(initial=0) < _TOLERANCE)

        energy = sum(_expected(s, beliefs, tuple(range(len(s.cells)))).sum() for s in stacks)
        entropy = -beliefs[beliefs > 0] @ np.log(beliefs[beliefs > 0])
        bound = graph.log_constant + float(energy + entropy)
        yield graph.result(beliefs, bound, iteration, converged)
        if converged:
            return


def _expected(stack: Stack, beliefs: Array, axes: tuple[int, ...]) -> Array:
    weights = (stack.along(axis, beliefs[stack.cells[axis]]) for axis in axes)
    return np.asarray((stack.logs * math.prod(weights)).sum(axis=axes))


def _turns(graph: FactorGraph) -> list[NDArray[np.bool_]]:
    """For each colour of the moral graph, which states belong to it."""
    import networkx

    moral: networkx.Graph[int] = networkx.Graph()
    moral.add_nodes_from(graph.free)
    for scope in graph.scopes:
        moral.add_edges_from(itertools.combinations(scope, 2))
    colour_of = networkx.greedy_color(moral)
    colours = np.array([colour_of[variable] for variable in graph.free]).repeat(graph.sizes)
    return [colours == colour for colour in sorted(set(colour_of.values()))]
