"""Inference by enumeration: add up the joint distribution, one case at a time.

See Russell and Norvig, 3rd edition, figure 14.9.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from bnstudio.inference.textbook.factor import Factor, Number, NumberType, make_factor, normalise
from bnstudio.model import Network


def enumeration_ask(
    target: str, evidence: Mapping[str, str], network: Network, number: NumberType = float
) -> Factor:
    """P(target | evidence), for a target that is not observed.

    >>> import bnstudio
    >>> calls = {"JohnCalls": "true", "MaryCalls": "true"}
    >>> enumeration_ask("Burglary", calls, bnstudio.example("burglary")).values
    array([0.284..., 0.715...], dtype=object)
    """
    factors = [make_factor(v, evidence, network, number) for v in network.dag.topological_order]
    joint = [enumerate_all(factors, {target: x}) for x in range(len(network.states(target)))]
    return normalise(Factor((target,), np.array(joint, object)))


def enumerate_all(factors: Sequence[Factor], case: Mapping[str, int]) -> Number:
    """The product of the factors, summed over every variable that the case leaves open.

    Each sum opens at the first factor that needs it, so earlier factors stay outside it.
    """
    if not factors:
        return 1
    first = factors[0]
    for variable, size in zip(first.variables, first.values.shape):
        if variable not in case:
            return sum(enumerate_all(factors, {**case, variable: state}) for state in range(size))
    return first.at(case) * enumerate_all(factors[1:], case)
