"""How rows of numbers follow an edit to states or parents. Every kind builds on these."""

from collections.abc import Callable, Sequence

import numpy as np

from bnstudio.model.rows import scaled
from bnstudio.model.tables import Array, misses_one

Sources = Sequence[int | None]
"""For each state after an edit, its number before; None for a new state."""


def taken(given: Array, sources: Sources, axis: int, new: float = np.nan) -> Array:
    """The numbers, moved with their states along an axis. A new state's are `new`."""
    moved = given.take([source or 0 for source in sources], axis)
    np.moveaxis(moved, axis, 0)[[source is None for source in sources]] = new
    return moved


def restated(given: Array, sources: Sources) -> Array:
    """Rows after an edit to the node's own states.

    A new state starts at 0. If one is removed the others keep their proportions, and a row that had
    nothing else is no longer filled in.
    """
    rows = taken(given, sources, -1, new=0)
    gone = np.delete(given, [source for source in sources if source is not None], axis=-1)
    lost_some = gone.any(axis=-1) & ~misses_one(given.sum(axis=-1))
    kept = rows.sum(axis=-1)
    rows[lost_some] = scaled(rows[lost_some])
    rows[np.isnan(kept) | (gone.any(axis=-1) & (kept == 0))] = np.nan
    return rows


def renumbered(states: Sequence[int | None], sources: Sources) -> tuple[int | None, ...]:
    """State numbers after an edit; None for a state that is gone."""
    now = {source: number for number, source in enumerate(sources) if source is not None}
    return tuple(None if state is None else now.get(state) for state in states)


def averaged(given: Array, axes: Sequence[int], weights: Callable[[], Array]) -> Array:
    """The weighted mean of the rows along some axes, which are dropped.

    Rows that agree keep every digit, and need no weights. A mean is not filled in if it takes any
    share of a row that is unfinished or not filled in.
    """
    least, most = given.min(axis=tuple(axes)), given.max(axis=tuple(axes))
    agree = (least == most).all(axis=-1, keepdims=True)
    if agree.all() or np.isnan(given).all():
        return np.asarray(least)
    shares = weights()[..., None]
    sound = np.where(misses_one(given.sum(axis=-1, keepdims=True)), np.nan, given)
    mean = np.where(shares == 0, 0, sound * shares).sum(axis=tuple(axes))
    return np.where(agree, least, tidied(mean))


def tidied(rows: Array) -> Array:
    """Rows with 0.3 for 0.30000000000000004. Small numbers, which rounding would harm, stay."""
    return np.where(rows > 1e-2, rows.round(15), rows)
