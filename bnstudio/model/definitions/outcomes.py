"""A deterministic node: one certain outcome for each combination of parent states."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from bnstudio.errors import InvalidNetwork
from bnstudio.model.definitions.base import ParentDistribution
from bnstudio.model.definitions.family import Family
from bnstudio.model.definitions.sheet import Sheet
from bnstudio.model.definitions.state_order import Order
from bnstudio.model.definitions.table import Table
from bnstudio.model.tables import Array
from bnstudio.text import quoted


class Outcomes(Table):
    """A table in which each row is one 1 and 0s, or has no outcome yet."""

    kind = "Deterministic"
    table_is_parameters = False

    def __init__(self, given: Any = None, *, node: str | None = None) -> None:
        super().__init__(given, node=node)
        if self.given is not None and (self.unfinished_rows or (self.given % 1 > 0).any()):
            raise InvalidNetwork(
                f"{quoted(node) if node else 'The node'} is deterministic, so each of its rows "
                "needs one 1, and 0s.",
                node,
            )

    @property
    def badge(self) -> str:
        return self.title

    def sheet(self, family: Family) -> Sheet:
        return replace(super().sheet(family), choice="Outcome")

    @classmethod
    def nearest(cls, family: Family, given: Array | None, order: Order | None = None) -> Self:
        """Each row takes its likeliest state. One in which states tie has no outcome."""
        if given is None:
            return cls()
        likeliest = given == given.max(axis=-1, keepdims=True)
        return cls(np.where(likeliest.sum(axis=-1, keepdims=True) == 1, likeliest, np.nan))

    def with_parents(self, places: Sequence[int], distribution: ParentDistribution) -> Self:
        """An outcome that depended on a lost parent must be chosen again."""
        return super().with_parents(places, lambda lost, kept: np.array(np.nan))
