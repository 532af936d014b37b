"""Factors, and the three things that are done to them: multiply, sum out and normalise.

See Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 3rd edition, section 14.4.2.

>>> import bnstudio
>>> network = bnstudio.example("burglary")
>>> alarm = make_factor("Alarm", {"Alarm": "true"}, network)
>>> alarm.variables
('Burglary', 'Earthquake')
>>> both = multiply(alarm, make_factor("Earthquake", {}, network))
>>> sum_out(["Earthquake"], both).values.astype(float).round(6)
array([0.94002 , 0.001578])
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bnstudio.model import Network

Number: TypeAlias = Any
"""A float, a `Decimal` or a `Fraction`. The last two never underflow."""
NumberType = Callable[[float], Number]


@dataclass(frozen=True, eq=False)
class Factor:
    """A number for each combination of states. `values` has an axis for each variable."""

    variables: tuple[str, ...]
    values: NDArray[Number]

    def at(self, case: Mapping[str, int]) -> Number:
        """The number for a case, which gives each variable the index of a state."""
        return self.values[tuple(case[variable] for variable in self.variables)]

    def along(self, variables: Sequence[str]) -> NDArray[Number]:
        """The values with an axis for each of `variables`: of length 1 if the factor lacks it."""
        order = [self.variables.index(v) for v in variables if v in self.variables]
        sizes = dict(zip(self.variables, self.values.shape))
        return self.values.transpose(order).reshape([sizes.get(v, 1) for v in variables])


def make_factor(
    variable: str, evidence: Mapping[str, str], network: Network, number: NumberType = float
) -> Factor:
    """P(variable | parents), keeping only the entries that agree with the evidence."""
    family = (*network.parents(variable), variable)
    *row, column = (
        network.state_number(v, evidence[v]) if v in evidence else slice(None) for v in family
    )
    rows = network.table(variable)[*row, ...]
    values = np.frompyfunc(number, 1, 1)(rows)
    # A row such as 0.3333333, 0.3333333, 0.3333333 is good, but must count as summing to 1.
    values = values / values.sum(axis=-1, keepdims=True)
    return Factor(tuple(v for v in family if v not in evidence), values[..., column])


def unit_factor(variables: Sequence[str], network: Network) -> Factor:
    """The factor that is 1 everywhere. Put first in a product, it sets the order of the axes."""
    return Factor(tuple(variables), np.ones([len(network.states(v)) for v in variables], object))


def multiply(f: Factor, g: Factor) -> Factor:
    """The factor h(X, Y, Z) = f(X, Y) × g(Y, Z)."""
    variables = tuple(dict.fromkeys(f.variables + g.variables))
    return Factor(variables, np.asarray(f.along(variables) * g.along(variables), object))


def pointwise_product(factors: Iterable[Factor]) -> Factor:
    """The product of one or more factors."""
    return reduce(multiply, factors)


def sum_out(variables: Collection[str], f: Factor) -> Factor:
    """The factor g(Y) = the sum, over all states x of `variables`, of f(x, Y)."""
    axes = tuple(f.variables.index(variable) for variable in variables)
    kept = tuple(variable for variable in f.variables if variable not in variables)
    return Factor(kept, np.asarray(f.values.sum(axis=axes), object))


def normalise(f: Factor) -> Factor:
    """The factor scaled to sum to 1. Impossible evidence makes this a division by zero."""
    return Factor(f.variables, np.asarray(f.values / f.values.sum(), object))
