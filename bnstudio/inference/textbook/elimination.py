"""Variable elimination: do each sum once, and keep its result as a new factor.

See Russell and Norvig, 3rd edition, figure 14.11. Dechter (1999) calls each step a bucket.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bnstudio.inference.textbook.factor import (
    Factor,
    NumberType,
    make_factor,
    normalise,
    pointwise_product,
    sum_out,
)
from bnstudio.model import Network

F = TypeVar("F", bound=Factor)


def elimination_ask(
    target: str,
    evidence: Mapping[str, str],
    network: Network,
    number: NumberType = float,
    order: Sequence[str] | None = None,
) -> Factor:
    """P(target | evidence), for a target that is not observed. The order changes only the cost.

    >>> import bnstudio
    >>> from bnstudio.model.numbers import as_typed
    >>> network = bnstudio.example("burglary")
    >>> elimination_ask("Burglary", {"Alarm": "true"}, network, as_typed).values
    array([Fraction(156670, 419407), Fraction(262737, 419407)], dtype=object)
    """
    factors = [make_factor(variable, evidence, network, number) for variable in network]
    for variable in order or reversed(network.dag.topological_order):
        if variable != target and variable not in evidence:
            bucket, factors = take_bucket(variable, factors)
            factors.append(sum_out([variable], pointwise_product(bucket)))
    return normalise(pointwise_product(factors))


def take_bucket(variable: str, factors: Sequence[F]) -> tuple[list[F], list[F]]:
    """The factors that mention a variable, and the rest, which can stay outside its sum."""
    bucket = [factor for factor in factors if variable in factor.variables]
    return bucket, [factor for factor in factors if variable not in factor.variables]
