"""The kinds of number that one plan can be run in."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from bnstudio.model import Array

Product = Callable[..., Array]
"""Takes two stacks of matrices and, optionally, where to put their product."""

SMALLEST_TRUSTED = 1e-200
"""No value or derivative in a run exceeds 1. So if floats give a P(e) above this, whatever
underflowed on the way was a hundred orders of magnitude too small to matter."""

_LOG_CHUNK = 2**20
_FEW_TERMS = 300


class Arithmetic(NamedTuple):
    lift: Callable[[Array], Array]
    """From probabilities to these numbers."""
    times: Callable[[Array, Array], Array]
    product: Callable[[int, int, int, int], Product]
    """The best kernel for a product of these sizes: batch, rows, inner and columns."""
    weigh: Callable[[Array, Array, Any], Array]
    """Value times derivative, as floats proportional to the posterior, given the total."""
    log: Callable[[float], float]


def _float_product(batch: int, rows: int, inner: int, columns: int) -> Product:
    if batch == 1:
        return np.ndarray.dot
    return np.multiply if inner == 1 else np.matmul


def _log_of(probabilities: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(probabilities))


def log_sum(logs: Array, axis: int | tuple[int, ...]) -> Array:
    """The logarithm of a sum, from its terms' logarithms. Far faster than numpy's logaddexp."""
    largest = np.maximum(logs.max(axis, keepdims=True), -1e300)
    total: Array = _log_of(np.exp(logs - largest).sum(axis)) + largest.squeeze(axis)
    return total


def _log_product(left: Array, right: Array, out: Array | None = None) -> Array:
    inner = left.shape[-1]
    if inner == 1:
        return np.add(left, right, out)
    # Chunks keep the terms, which a matrix product never stores, within the plan's memory.
    chunk = max(1, _LOG_CHUNK * inner // (left.size * right.shape[-1]))
    terms = left[..., :chunk, None] + right[..., None, :chunk, :]
    total: Array = np.logaddexp.reduce(terms, axis=-2, out=out)
    for start in range(chunk, inner, chunk):
        terms = left[..., start : start + chunk, None] + right[..., None, start : start + chunk, :]
        np.logaddexp(total, np.logaddexp.reduce(terms, axis=-2), total)
    return total


def _largest_sum(left: Array, right: Array) -> Array:
    """A matrix product of logarithms, with the largest term in place of the sum."""
    rows, inner, columns = *left.shape[-2:], right.shape[-1]
    if inner == 1:
        return left + right
    if left.size * columns < _FEW_TERMS * inner:
        best: Array = np.maximum.reduce(left[..., None] + right[..., None, :, :], -2)
        return best
    # numpy is quick only along a long last axis, so the longest goes there.
    batch = left.size // (rows * inner)
    a = left.reshape(batch, rows, inner, 1).transpose(2, 0, 1, 3)
    b = right.reshape(batch, 1, inner, columns).transpose(2, 0, 1, 3)
    axes = sorted(range(3), key=(batch, rows, columns).__getitem__)
    a, b = (np.ascontiguousarray(side.transpose(0, *[1 + n for n in axes])) for side in (a, b))
    best, term = a[0] + b[0], None
    for at in range(1, inner):
        term = np.add(a[at], b[at], term)
        np.maximum(best, term, out=best)
    return np.ascontiguousarray(best.transpose([axes.index(n) for n in range(3)]))


def _possibility_product(left: Array, right: Array, out: Array | None = None) -> Array:
    ways: Array = np.matmul(left, right, out)
    return np.minimum(ways, 1, out=ways)


def _log_or_minus_infinity(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


FLOATS = Arithmetic(
    np.asarray,
    np.multiply,
    _float_product,
    lambda value, gradient, _: value * gradient,
    _log_or_minus_infinity,
)
LOGARITHMS = Arithmetic(
    _log_of,
    np.add,
    lambda *_: _log_product,
    lambda value, gradient, total: np.exp(value + gradient - total),
    float,
)
MAXIMA = LOGARITHMS._replace(product=lambda *_: _largest_sum)
"""Logarithms, maximised where the others sum. Its runs cannot be recorded."""
POSSIBILITY = FLOATS._replace(
    lift=lambda table: np.asarray(np.sign(table)), product=lambda *_: _possibility_product
)
"""Only 0 and 1: tells a true zero from an underflow at the speed of floats."""
