"""Factors as students write them: each product in full, in decimals or in exact fractions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnstudio.documents.symbols import Number, number, p_of_table
from bnstudio.documents.tree import Inline, Math, Name, Table
from bnstudio.model.network import Network
from bnstudio.model.numbers import as_typed

Numbers = NDArray[Any]
"""Of Python objects. Neither decimals nor fractions underflow."""


@dataclass(frozen=True)
class Factor:
    symbol: Math
    variables: tuple[str, ...]
    values: Numbers

    def at(self, case: Mapping[str, int]) -> Number:
        value: Number = self.values[tuple(case[variable] for variable in self.variables)]
        return value

    def along(self, variables: Sequence[str]) -> Numbers:
        """The values, shaped to broadcast over an array with these axes."""
        own = sorted(self.variables, key=variables.index)
        ordered = self.values.transpose([self.variables.index(variable) for variable in own])
        return ordered[(*(slice(None) if v in own else None for v in variables), ...)]

    def summed_to(self, variables: Sequence[str], symbol: Math) -> "Factor":
        """The variables that stay keep their order."""
        gone = tuple(at for at, variable in enumerate(self.variables) if variable not in variables)
        kept = tuple(variable for variable in self.variables if variable in variables)
        return Factor(symbol, kept, np.asarray(self.values.sum(axis=gone), dtype=object))


def table_factor(
    network: Network, variable: str, fixed: Mapping[str, str], *, fractions: bool
) -> Factor:
    """A variable's table with the `fixed` states sliced out, and its rows scaled to sum to 1."""
    parents = network.parents(variable)
    cut = {v: network.state_number(v, fixed[v]) for v in (*parents, variable) if v in fixed}
    rows = network.table(variable)[(*(cut.get(parent, slice(None)) for parent in parents), ...)]
    convert = as_typed if fractions else lambda value: Decimal(repr(value))
    values = np.array([convert(value) for value in rows.ravel().tolist()]).reshape(rows.shape)
    values = (values / values.sum(axis=-1, keepdims=True))[..., cut.get(variable, slice(None))]
    free = tuple(member for member in (*parents, variable) if member not in fixed)
    return Factor(p_of_table(network, variable, fixed), free, values)


def product(network: Network, factors: Sequence[Factor], variables: Sequence[str]) -> Factor:
    values = np.ones([len(network.states(variable)) for variable in variables], dtype=object)
    for factor in factors:
        np.multiply(values, factor.along(variables), out=values)
    return Factor(Math(), tuple(variables), values)


def case_at(network: Network, variables: Sequence[str], row: int) -> dict[str, int]:
    """Row number `row` of a table over `variables`, the last of which changes fastest."""
    case = {}
    for variable in reversed(variables):
        row, case[variable] = divmod(row, len(network.states(variable)))
    return case


def states_of(network: Network, case: Mapping[str, int]) -> dict[str, str]:
    return {variable: network.states(variable)[state] for variable, state in case.items()}


def entries_over(network: Network, variables: Sequence[str]) -> int:
    return math.prod(len(network.states(variable)) for variable in variables)


def factor_table(
    network: Network, variables: Sequence[str], columns: Sequence[tuple[Inline, Factor | None]]
) -> Table:
    """A row for each combination of states. A column with no factor is left to be filled in."""

    def row(at: int) -> list[Inline]:
        case = case_at(network, variables, at)
        states = states_of(network, case)
        numbers = (number(factor.at(case)) if factor else "" for _, factor in columns)
        return [*(states[variable] for variable in variables), *numbers]

    heading = [*(Math(Name(variable)) for variable in variables), *(title for title, _ in columns)]
    return Table(heading, entries_over(network, variables), row, len(variables))
