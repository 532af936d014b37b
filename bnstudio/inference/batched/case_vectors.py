"""Arithmetic in which one number is a *bundle*: a float for each of many cases.

To numpy a bundle is one opaque item, so an `Execution` reshapes tensors of bundles as it
does any others, and only the kernels look inside. A plain float is a bundle that all cases share.
The cases lie side by side in memory, which keeps the inner loops long however small a table is.
"""

import numpy as np

from bnstudio.inference.exact.arithmetic import FLOATS, LOGARITHMS, Product, log_sum
from bnstudio.model import Array

_WORTH_MOVING = 3
"""With this many multiplications for each entry, a matrix product for each case is faster."""
_MOST_TERMS = 2**20


def bundled(numbers: Array) -> Array:
    """Bundles made from floats whose last axis runs over the cases."""
    if numbers.shape[-1] > 1:
        item = np.dtype((np.void, numbers.shape[-1] * numbers.itemsize))
        numbers = np.ascontiguousarray(numbers).view(item)
    return numbers[..., 0]


def unbundled(bundles: Array) -> Array:
    """Floats whose last axis runs over the cases, or has one entry for them all."""
    return bundles[..., None].view(np.float64)


def _float_product(batch: int, rows: int, inner: int, columns: int) -> Product:
    if inner == 1:
        return lambda left, right: bundled(unbundled(left) * unbundled(right))
    large = rows * inner * columns > _WORTH_MOVING * ((rows + columns) * inner + rows * columns)

    def product(left: Array, right: Array) -> Array:
        if left.dtype == right.dtype == np.float64:
            return left @ right
        a, b = unbundled(left), unbundled(right)
        if left.dtype == np.float64:
            made = left @ b.reshape(*b.shape[:-2], -1)
            return bundled(made.reshape(*made.shape[:-1], columns, -1))
        if right.dtype == np.float64:
            return bundled(right.mT[..., None, :, :] @ a)
        if large:
            a, b = np.moveaxis(a, -1, 0).copy(), np.moveaxis(b, -1, 0).copy()
            return bundled(np.moveaxis(a @ b, 0, -1))
        return bundled(np.einsum("...rin,...icn->...rcn", a, b))

    return product


def _log_product(left: Array, right: Array) -> Array:
    a, b = unbundled(left)[..., None, :], unbundled(right)[..., None, :, :, :]
    if left.shape[-1] == 1:
        return bundled((a + b)[..., 0, :, :])
    # A few rows at a time, since a matrix product never stores its terms and the plan has no room.
    step = max(1, _MOST_TERMS // (right.size * max(a.shape[-1], b.shape[-1])))
    starts = range(0, left.shape[-2], step)
    sums = [log_sum(a[..., at : at + step, :, :, :] + b, axis=-3) for at in starts]
    return bundled(np.concatenate(sums, axis=-3))


BUNDLED_FLOATS = FLOATS._replace(product=_float_product)
BUNDLED_LOGARITHMS = LOGARITHMS._replace(product=lambda *_: _log_product)
