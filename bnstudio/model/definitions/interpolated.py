"""A whole table from its best row, its worst row and a weight for each parent."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from numbers import Real
from typing import Literal, NamedTuple, Self, get_args

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.definitions.base import Definition, ParentDistribution, Piece
from bnstudio.model.definitions.family import Family, Variable
from bnstudio.model.definitions.following import Sources, averaged, renumbered, restated, tidied
from bnstudio.model.definitions.sheet import Sheet
from bnstudio.model.definitions.state_order import Order, settled_order, state_numbers
from bnstudio.model.rows import Cells, scaled, unfinished
from bnstudio.model.tables import Array, frozen_rows, read_only, unfilled, uniform_where_unfilled
from bnstudio.text import listing, quoted, short_number

Blend = Literal["mix", "slide", "log"]
BLENDS: Mapping[Blend, str] = {
    "mix": "The two rows are mixed in proportion.",
    "slide": "The chances slide along the states, from the worst row to the best.",
    "log": "The two rows are mixed on a logarithmic scale, so equal steps multiply the odds.",
}


class Influence(NamedTuple):
    """How one parent pushes the node."""

    weight: float
    size: int
    """How many states the parent has."""
    order: tuple[int, ...]
    """Its state numbers from worst to best. One that is left out has no place yet."""

    @classmethod
    def of(cls, parent: Variable, weight: float, order: Sequence[str] | None = None) -> Self:
        """By default the best state is the highest, if the names settle which that is."""
        states = state_numbers(parent, order or settled_order(parent) or ())
        return cls(weight, len(parent.states), states)

    @property
    def pushes(self) -> Array:
        """What each state adds to a row's score, in equal steps up to the weight."""
        pushes = np.full(self.size, np.nan if self.weight else 0)
        pushes[list(self.order)] = np.linspace(0, self.weight, len(self.order))
        return pushes


@dataclass(frozen=True, eq=False)
class Interpolated(Definition):
    """A row's score is the weighted mean of its parents' levels, each from 0 at the parent's worst
    state to 1 at its best. The row lies that far from the worst row towards the best."""

    kind = "Interpolated"

    ends: Array
    """The best row, and the worst."""
    influences: tuple[Influence, ...]
    blend: Blend = "mix"
    slide_along: tuple[int, ...] = ()
    """For sliding, the node's state numbers in order."""

    def __post_init__(self) -> None:
        parts = [Influence(_weight(w), size, tuple(order)) for w, size, order in self.influences]
        vars(self).update(
            ends=frozen_rows(self.ends, "the best and worst rows"),
            influences=tuple(parts),
            slide_along=tuple(self.slide_along) if self.blend == "slide" else (),
        )
        if self.ends.shape != (2, width := self.ends.shape[-1]):
            raise InvalidNetwork("Interpolation needs two rows: the best and the worst.")
        if self.blend not in get_args(Blend):
            raise InvalidNetwork(f"The blend must be {listing(BLENDS, conjunction='or')}.")
        for size, order in [*(part[1:] for part in parts), (width, self.slide_along)]:
            if len(set(order).intersection(range(size))) < len(order):
                raise InvalidNetwork("An order must list a node's own states, each at most once.")

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return (*(part.size for part in self.influences), self.ends.shape[1])

    @cached_property
    def filled_in(self) -> bool:
        return self._has_every_score and not unfilled(self.ends).any()

    @cached_property
    def unfinished_rows(self) -> tuple[int, ...]:
        wrong = unfinished(self.ends) | self._unblendable.any(axis=1)
        return tuple(np.flatnonzero(wrong).tolist())

    def fault(self, sheet: Sheet, row: int) -> str:
        if unfinished(self.ends)[row]:
            return super().fault(sheet, row)
        state = sheet.states[self._unblendable[row].argmax()]
        if self.blend == "log":
            return f"has a 0 for {state}, which a logarithmic scale cannot reach"
        return f"has a chance for {state}, which has no place yet among the states to slide along"

    def describe(self, family: Family) -> list[str]:
        sentences = [BLENDS[self.blend]]
        for parent, (weight, size, order) in zip(family.parents, self.influences):
            text = f"{parent.name} has the weight {short_number(weight)}"
            if order:
                text += (
                    f", and runs from worst to best as {', '.join(parent.states[n] for n in order)}"
                )
            if weight and len(order) < size:
                open_states = (s for n, s in enumerate(parent.states) if n not in order)
                text += f". No place has been given to {listing(open_states)}"
            sentences.append(f"{text}.")
        if not self._top_score:
            sentences.append("No parent has any effect yet.")
        return sentences

    def sheet(self, family: Family) -> Sheet:
        return Sheet(("Row",), [("Best",), ("Worst",)], family.node.states, self.ends)

    def with_sheet(self, family: Family, given: Array) -> Self:
        return replace(self, ends=given)

    @classmethod
    def nearest(cls, family: Family, given: Array | None, order: Order | None = None) -> Self:
        """Equal weights, between the table's rows for all the highest and all the lowest states."""
        parts = tuple(Influence.of(parent, 1) for parent in family.parents)
        ends = np.full((2, len(family.node.states)), np.nan)
        if given is not None and all(part.order for part in parts):
            ends = np.array([given[tuple(part.order[end] for part in parts)] for end in (-1, 0)])
        return cls(ends, parts)

    def table(self, family: Family) -> Array:
        return self._table

    def given_table(self, family: Family) -> Array:
        (no_best, no_worst), scores = unfilled(self.ends), self._scores
        gaps = np.isnan(scores) | (no_best & (scores > 0)) | (no_worst & (scores < 1))
        return np.where(gaps[..., None] | bool(self.unfinished_rows), np.nan, self._table)

    def row(self, family: Family, parent_states: Sequence[int]) -> Array:
        total = sum(part.pushes[state] for part, state in zip(self.influences, parent_states))
        return self._rows_at(np.array(total / self._full_marks))

    def pieces(self, family: Family, finding: int | None = None) -> list[Piece]:
        """A mix draws the best row or the worst, with the score as the chance of the best."""
        if self.blend != "mix" or not self._has_every_score:
            return super().pieces(family)
        shares = np.stack([self._scores, 1 - self._scores], axis=-1)
        return [
            Piece("blend", ("best", "worst"), family.parent_names, shares),
            Piece("", family.node.states, (0,), self._ends, first_row=0),
        ]

    def with_parent_added(self, family: Family) -> Self:
        """The new parent has the weight 0, as the rows of a table would repeat."""
        return replace(self, influences=(*self.influences, Influence.of(family.parents[-1], 0)))

    def with_parents(self, places: Sequence[int], distribution: ParentDistribution) -> Self:
        """A lost parent is summed out of the best and the worst row, if its chances are known."""
        rest = self
        for place in sorted(set(range(len(self.influences))) - set(places)):
            rest = rest._summed_out(place, partial(distribution, [place], []))
        return replace(rest, influences=tuple(self.influences[place] for place in places))

    def with_parent_states(self, place: int, sources: Sources) -> Self:
        """If a state at one end goes, the ends and the weight move so that the other rows stay."""
        part, ends = self.influences[place], self.ends
        pushes, weight = [part.pushes[at] for at in part.order if at in sources], part.weight
        if self._is_whole and 0 < len(pushes) < len(part.order) and pushes[-1] - pushes[0] < weight:
            totals = np.array([self._top_score - weight + pushes[-1], pushes[0]])
            ends, weight = self._rows_at(totals / self._top_score), pushes[-1] - pushes[0]
        parts = list(self.influences)
        parts[place] = Influence(weight, len(sources), _surviving(part.order, sources))
        return replace(self, ends=ends, influences=tuple(parts))

    def with_states(self, sources: Sources) -> Self:
        along = _surviving(self.slide_along, sources)
        return replace(self, ends=restated(self.ends, sources), slide_along=along)

    def remarks(self, before: Self, family: Family) -> list[str]:
        name, gained = quoted(family.node.name), len(self.influences) - len(before.influences)
        moved = not np.array_equal(self.ends, before.ends, equal_nan=True)
        if gained > 0:
            parent = quoted(family.parents[-1].name)
            return [f"{parent} has no effect on {name} until you give it a weight."]
        if gained and self._top_score < before._top_score:
            fate = "are now means over" if moved else "stay as typed, and now hold in all"
            return [f"The best and worst rows of {name} {fate} the lost parent's states."]
        if moved and self.ends.shape == before.ends.shape:
            return [f"The best and worst rows of {name} are now those of the states that are left."]
        pairs = () if gained else zip(self.influences, before.influences)
        if any(now.weight and 2 < len(now.order) < len(was.order) for now, was in pairs):
            return [
                f"The rows of {name} have moved, to keep equal steps between a parent's states."
            ]
        return []

    def _summed_out(self, place: int, prior: Callable[[], Array]) -> Self:
        """The interpolation in which that parent has no weight, and the ends hold its mean."""
        lost, parts = self.influences[place], list(self.influences)
        parts[place] = lost._replace(weight=0)
        rest = replace(self, influences=tuple(parts))
        if rest._top_score == self._top_score or not self._is_whole:
            return rest
        scores = np.add.outer([rest._top_score, 0], lost.pushes) / self._top_score
        rows = np.where(np.isnan(scores)[..., None], np.nan, self._rows_at(scores.round(15)))
        ends = averaged(rows, [1], lambda: prior().reshape(1, -1))
        return rest if unfilled(ends).any() else replace(rest, ends=ends)

    @property
    def _is_whole(self) -> bool:
        """Whether both ends are filled in and finished."""
        return not (self.unfinished_rows or unfilled(self.ends).any())

    @cached_property
    def _full_marks(self) -> float:
        """What divides a row's total. With no parent at work only equal ends settle the rows."""
        return self._top_score or (1 if np.array_equal(*self.ends) else math.nan)

    @cached_property
    def _top_score(self) -> float:
        return sum(part.weight for part in self.influences if len(part.order) > 1)

    @cached_property
    def _has_every_score(self) -> bool:
        placed = (len(part.order) == part.size for part in self.influences if part.weight)
        return self._full_marks > 0 and all(placed)

    @cached_property
    def _unblendable(self) -> Cells:
        """The cells of the two rows that this blend can make nothing of."""
        if self.blend == "slide":
            return (self.ends > 0) & ~np.isin(np.arange(self.ends.shape[1]), self.slide_along)
        return np.asarray((self.ends == 0) & (self.ends[::-1] > 0) & (self.blend == "log"))

    @cached_property
    def _scores(self) -> Array:
        totals = reduce(np.add.outer, (part.pushes for part in self.influences), np.zeros(()))
        return np.asarray(totals / self._full_marks)

    @cached_property
    def _ends(self) -> Array:
        return scaled(uniform_where_unfilled(self.ends))

    @cached_property
    def _table(self) -> Array:
        return read_only(self._rows_at(self._scores))

    def _rows_at(self, scores: Array) -> Array:
        shares, (best, worst) = np.nan_to_num(scores)[..., None], self._ends
        if self.blend == "mix" or not self._is_whole:
            between = shares * best + (1 - shares) * worst
        elif self.blend == "log":
            between = scaled(best**shares * worst ** (1 - shares))
        else:
            between = self._slid(shares)
        rows = np.where(shares == 1, best, np.where(shares == 0, worst, tidied(between)))
        return np.where(np.isnan(scores)[..., None], 1 / len(best), rows)

    def _slid(self, shares: Array) -> Array:
        """Rows in which each quantile has moved from its state in the worst row towards its state
        in the best. One that stops between two states is shared between them."""
        order = list(self.slide_along)
        ends = [np.minimum(row[order].cumsum(), 1) for row in self._ends[::-1]]
        rows = np.zeros((*shares.shape[:-1], self.ends.shape[1]))
        for low, high in itertools.pairwise(np.unique([0, *ends[0], *ends[1]])):
            start, end = (min(int(np.searchsorted(e, high)), len(order) - 1) for e in ends)
            distances = np.abs(start + shares * (end - start) - np.arange(len(order)))
            rows[..., order] += (high - low) * np.maximum(1 - distances, 0)
        return rows


def _weight(given: object) -> float:
    if isinstance(given, Real) and 0 <= float(given) < 1e100:
        return float(given)
    raise InvalidNetwork(
        f"A weight must be a number of 0 or more, not {given}. To turn a parent's effect round, "
        "reverse its order."
    )


def _surviving(order: Sequence[int], sources: Sources) -> tuple[int, ...]:
    return tuple(state for state in renumbered(order, sources) if state is not None)
