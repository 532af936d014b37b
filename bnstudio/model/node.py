"""One variable with its states, its parents and its table."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bnstudio.errors import InvalidNetwork
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.frozen import EMPTY, frozen
from bnstudio.model.tables import Array as Array
from bnstudio.model.tables import frozen_numbers
from bnstudio.model.tables import misses_one as misses_one
from bnstudio.model.tables import row_sums as row_sums
from bnstudio.text import counted, quoted

Interval = tuple[float, float]


@dataclass(frozen=True, init=False, eq=False)
class Node:
    """A variable of a network.

    `table` has a row for each combination of parent states, the last parent changing fastest, or
    an axis for each parent and one for the node. A `noisy` node has parameters in place of a
    table. With neither, the node is *not filled in*.
    """

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Array | None
    label: str
    """Shown on the card in place of the name, if there is one."""
    description: str
    state_labels: Mapping[str, str]
    intervals: Mapping[str, Interval]
    """The numbers that a state stands for. A single number is an interval with equal ends."""
    noisy: NoisyMax | None
    deterministic: bool
    """Whether it is edited as one outcome per row. This lapses if a row is not certain."""
    source: str
    table_description: str
    table_source: str
    probabilities: Array | None = field(default=None, init=False, repr=False)
    """The table with each row scaled to a sum of exactly 1, if all its rows are good."""
    unfinished_rows: tuple[int, ...] = field(default=(), init=False, repr=False)

    def __init__(
        self,
        name: str,
        states: Iterable[str],
        parents: Iterable[str] = (),
        table: ArrayLike | None = None,
        label: str = "",
        description: str = "",
        state_labels: Mapping[str, str] = EMPTY,
        intervals: Mapping[str, Interval] = EMPTY,
        noisy: NoisyMax | None = None,
        deterministic: bool = False,
        source: str = "",
        table_description: str = "",
        table_source: str = "",
    ) -> None:
        if not isinstance(name, str) or not name:
            raise InvalidNetwork(f"A node's name must be text that is not empty, not {name!r}.")
        vars(self).update(
            name=name,
            states=_distinct_names(name, "state", states),
            parents=_distinct_names(name, "parent", parents),
            table=None
            if table is None
            else frozen_numbers(table, f"the table of {quoted(name)}", name),
            label=label,
            description=description,
            state_labels=frozen(state_labels),
            intervals=frozen(intervals),
            noisy=noisy,
            deterministic=False,
            source=source,
            table_description=table_description,
            table_source=table_source,
        )
        if not self.states:
            raise InvalidNetwork(f"{quoted(name)} has no states; it needs at least one.", name)
        if state_labels or intervals:
            self._check_state_details()
        if self.table is not None:
            self._sum_rows(self.table)
            if deterministic and not self.unfinished_rows:
                vars(self).update(deterministic=bool(np.isin(self.table, (0, 1)).all()))
        if noisy is not None:
            self._check_parameters(noisy)

    def _check_parameters(self, noisy: NoisyMax) -> None:
        if self.table is not None:
            message = f"{quoted(self.name)} has both a table and noisy-MAX parameters."
            raise InvalidNetwork(message, self.name)
        if (len(noisy.causes), len(noisy.leak)) != (len(self.parents), len(self.states)):
            raise InvalidNetwork(
                f"{quoted(self.name)} has {counted(len(self.parents), 'parent')} and "
                f"{counted(len(self.states), 'state')}, but its noisy-MAX parameters are for "
                f"{len(noisy.causes)} and {len(noisy.leak)}.",
                self.name,
            )

    def _check_state_details(self) -> None:
        for state in (*self.state_labels, *self.intervals):
            if state not in self.state_numbers:
                raise InvalidNetwork(
                    f"{quoted(self.name)} has a label or an interval for {quoted(state)}, which is "
                    "not one of its states.",
                    self.name,
                )
        for state, (low, high) in self.intervals.items():
            if not (low <= high and low < math.inf and high > -math.inf):
                raise InvalidNetwork(
                    f"The state {quoted(state)} of {quoted(self.name)} runs from {low:g} to "
                    f"{high:g}, which is not an interval.",
                    self.name,
                )

    def _sum_rows(self, table: Array) -> None:
        width = len(self.states)
        if table.shape[-1] != width or not table.size:
            raise InvalidNetwork(
                f"The table of {quoted(self.name)} has the wrong shape: it needs rows of "
                f"{counted(width, 'number')}, one for each state, but "
                + (f"its rows have {table.shape[-1]:,}." if table.size else "it is empty."),
                self.name,
            )
        sums = row_sums(table)
        if np.abs(sums - 1).max() <= 1e-15:
            vars(self).update(probabilities=table)
        elif (unfinished := misses_one(sums)).any():
            vars(self).update(unfinished_rows=tuple(unfinished.nonzero()[0].tolist()))
        else:
            scaled = table / sums.reshape(*table.shape[:-1], 1)
            scaled.setflags(write=False)
            vars(self).update(probabilities=scaled)

    @cached_property
    def state_numbers(self) -> dict[str, int]:
        return {state: number for number, state in enumerate(self.states)}

    @property
    def filled_in(self) -> bool:
        return self.table is not None or self.noisy is not None

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def title_shows_name(self) -> bool:
        """Whether the title starts with the name, so that the two need not both be given."""
        return f"{self.title} ".startswith(f"{self.name} ")

    @property
    def state_titles(self) -> tuple[str, ...]:
        labels = self.state_labels
        return tuple(labels.get(state) or state for state in self.states) if labels else self.states

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        if any(getattr(self, key) != getattr(other, key) for key in _GIVEN if key != "table"):
            return False
        if self.table is None or other.table is None:
            return self.table is other.table
        return self.table is other.table or np.array_equal(self.table, other.table)

    def __hash__(self) -> int:
        return hash((self.name, self.states, self.parents))

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, tuple(getattr(self, key) for key in _GIVEN)


_GIVEN = [each.name for each in fields(Node) if each.init]


def _distinct_names(node: str, kind: str, names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise InvalidNetwork(f"The {kind}s of {quoted(node)} must be a list, not one text.", node)
    found = tuple(names)
    for name in found:
        if not isinstance(name, str) or not name:
            raise InvalidNetwork(
                f"Each {kind} of {quoted(node)} must be text that is not empty, not {name!r}.", node
            )
    if len(set(found)) < len(found):
        [(repeated, _)] = Counter(found).most_common(1)
        raise InvalidNetwork(f"{quoted(node)} lists the {kind} {quoted(repeated)} twice.", node)
    return found
