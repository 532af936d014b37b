"""Noisy-MAX nodes in XDSL: states from strongest to absent, and each parent's idle state last."""

from collections.abc import Iterator

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.formats.common.assembly import Assembly, Family
from bnstudio.formats.common.reading import Malformed
from bnstudio.formats.common.writing import row_texts
from bnstudio.formats.common.xml_tree import Element
from bnstudio.model import Array, Node
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.tables import uniform_where_unfilled
from bnstudio.text import quoted

STATE_ORDER = "bnstudio_state_order"
"""The property that gives a node's states in the order that its author had them."""


def read_parameters(assembly: Assembly, node: Element, numbers: Array, family: Family) -> NoisyMax:
    name, sizes = family.node.name, [len(parent.states) for parent in family.parents]
    family.require((sum(sizes) + 1) * family.width, numbers.size, "parameter")
    if not (numbers.min() >= -1e-9 and numbers.max() <= 1 + 1e-6):
        raise Malformed(f"expected the parameters of {quoted(name)} to be from 0 to 1.", node.line)
    listed = node.first("strengths")
    strengths = listed.numbers() if listed else np.array([n for s in sizes for n in range(s)])
    family.require(sum(sizes), strengths.size, "strength")
    rows, causes, start = numbers.reshape(-1, family.width), [], 0
    assembly.scale(name, rows)
    for size in sizes:
        state_of_row = strengths[start : start + size]
        row_of_state = np.argsort(state_of_row)
        if not np.array_equal(state_of_row[row_of_state], np.arange(size)):
            message = f"expected the strengths of {quoted(name)} to list each parent state once."
            raise Malformed(message, (listed or node).line)
        if not np.array_equal(state_of_row, row_of_state):
            assembly.note(
                "The noisy-MAX strengths of {} can be read in two ways. Each was taken as the "
                "parent state that owns that row: compare the table with GeNIe's.",
                name,
            )
        causes.append(rows[start + row_of_state])
        start += size
    try:
        return NoisyMax(causes, rows[-1], parents=[parent.name for parent in family.parents])
    except InvalidNetwork as error:
        raise Malformed(f"in the noisy node {quoted(name)}: {error}", node.line) from None


def writable_noisy(node: Node) -> NoisyMax | None:
    """The node's definition, if it is a noisy one in which each parent has an idle state."""
    noisy = node.definition
    return noisy if isinstance(noisy, NoisyMax) and all(_idle_states(noisy)) else None


def _idle_states(noisy: NoisyMax) -> list[list[int]]:
    """For each parent, the states that have no effect."""
    return [np.flatnonzero((rows == noisy.no_effect).all(axis=1)).tolist() for rows in noisy.causes]


def parameter_lines(noisy: NoisyMax) -> Iterator[str]:
    """The node's numbers. An idle state swaps with the last: a swap reads the same either way."""
    strengths, blocks = [], []
    for cause, (*_, state) in zip(noisy.causes, _idle_states(noisy)):
        order = list(range(len(cause)))
        order[state], order[-1] = order[-1], state
        strengths += order
        blocks.append(cause[order])
    if strengths:
        yield f"<strengths>{' '.join(map(str, strengths))}</strengths>"
    rows = uniform_where_unfilled(np.vstack([*blocks, noisy.leak]))
    yield f"<parameters>{' '.join(row_texts(rows, ' '))}</parameters>"
