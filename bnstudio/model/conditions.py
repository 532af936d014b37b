"""Everything that a question can take as given: findings, likelihoods and interventions."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bnstudio.errors import InvalidQuery
from bnstudio.model.frozen import Value, frozen
from bnstudio.model.network import Network
from bnstudio.text import counted, listing, names, quoted, short_number

Evidence = Mapping[str, str]
Weights = tuple[float, ...]
Likelihoods = Mapping[str, Weights]
GivenWeights = Mapping[str, Iterable[float]]
"""Likelihoods as a caller may write them."""


@dataclass(frozen=True)
class Conditions:
    evidence: Evidence = field(default_factory=dict)
    likelihoods: Likelihoods = field(default_factory=dict)
    """How likely some observation is in each state of a variable. A 0 rules that state out."""
    interventions: Evidence = field(default_factory=dict)
    """do(X=x): the variable is set, whatever its parents are."""

    def __post_init__(self) -> None:
        for given in (self.evidence, self.interventions):
            if not isinstance(given, Mapping):
                raise InvalidQuery('Evidence maps variables to states, as in {"xray": "yes"}.')
        if not isinstance(self.likelihoods, Mapping):
            raise InvalidQuery('Likelihoods map variables to weights, as in {"xray": [0.8, 0.2]}.')
        vars(self).update(
            evidence=frozen(self.evidence),
            likelihoods=frozen({v: _weights(v, given) for v, given in self.likelihoods.items()}),
            interventions=frozen(self.interventions),
        )

    def __bool__(self) -> bool:
        return bool(self.evidence or self.likelihoods or self.interventions)

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple({**self.interventions, **self.evidence, **self.likelihoods})

    def on(self, variable: str) -> tuple[str | None, Weights | None, str | None]:
        """Its finding, its likelihood and its intervention."""
        return (
            self.evidence.get(variable),
            self.likelihoods.get(variable),
            self.interventions.get(variable),
        )

    def check(self, network: Network) -> None:
        for variable, state in (*self.evidence.items(), *self.interventions.items()):
            network.state_number(variable, state)
        for variable, weights in self.likelihoods.items():
            if len(weights) != len(states := network.states(variable)):
                raise InvalidQuery(
                    f"The likelihood of {quoted(variable)} has {counted(len(weights), 'weight')}, "
                    f"but needs {len(states)}: one each for {names(states, 10)}."
                )

    def only(self, variable: str) -> "Conditions":
        parts: list[Any] = [{} if part is None else {variable: part} for part in self.on(variable)]
        return Conditions(*parts)

    def without(self, variables: Iterable[str]) -> "Conditions":
        dropped = set(variables)
        return self.carried({name: name for name in self.variables if name not in dropped})

    def carried(self, kept: Mapping[str, str]) -> "Conditions":
        """Those on the variables of `kept`, under the new names that it gives them."""
        parts = self.evidence, self.likelihoods, self.interventions
        return Conditions(carried(parts[0], kept), carried(parts[1], kept), carried(parts[2], kept))

    def __or__(self, other: "Conditions") -> "Conditions":
        """Where both speak of a variable, `other` wins."""
        mine = self.without(other.variables)
        return Conditions(
            {**mine.evidence, **other.evidence},
            {**mine.likelihoods, **other.likelihoods},
            {**mine.interventions, **other.interventions},
        )

    def terms(self, network: Network | None = None, spell: Callable[[str], str] = str) -> list[str]:
        """As a query gives them. With the network, states that are ruled out go by name.

        >>> Conditions({"A": "yes"}, {"B": (0.8, 0.2)}, {"C": "no"}).terms()
        ['A=yes', 'B~0.8:0.2', 'do(C=no)']
        """
        terms = [f"{spell(name)}={spell(state)}" for name, state in self.evidence.items()]
        for name, weights in self.likelihoods.items():
            if network is not None and set(weights) == {0, 1}:
                pairs = zip(network.states(name), weights)
                terms += [f"{spell(name)}≠{spell(state)}" for state, weight in pairs if not weight]
            else:
                terms.append(f"{spell(name)}~{':'.join(map(short_number, weights))}")
        return terms + [f"do({spell(v)}={spell(s)})" for v, s in self.interventions.items()]

    def summary(self) -> str:
        """
        >>> Conditions({"A": "yes", "B": "no"}, {}, {"C": "no"}).summary()
        '2 findings and 1 intervention'
        """
        parts = self.evidence, self.likelihoods, self.interventions
        kinds = zip(parts, ("finding", "likelihood", "intervention"))
        return listing(counted(len(part), noun) for part, noun in kinds if part) or "No findings"


Given = Evidence | Conditions
"""Findings alone, or everything that is taken as given."""


def as_conditions(
    given: Given | None,
    likelihoods: Mapping[str, Any] | None = None,
    interventions: Evidence | None = None,
) -> Conditions:
    if not isinstance(given, Conditions):
        return Conditions({} if given is None else given, likelihoods or {}, interventions or {})
    if likelihoods or interventions:
        return given | Conditions({}, likelihoods or {}, interventions or {})
    return given


def carried(items: Mapping[str, Value], kept: Mapping[str, str]) -> dict[str, Value]:
    return {kept[name]: value for name, value in items.items() if name in kept}


def ruling_out(network: Network, variable: str, state: str, weights: Weights | None) -> Weights:
    """`weights`, or ones, with a 0 for `state`."""
    number = network.state_number(variable, state)
    weights = weights or (1.0,) * len(network.states(variable))
    return _weights(variable, (*weights[:number], 0.0, *weights[number + 1 :]))


def _weights(variable: str, given: Iterable[float]) -> Weights:
    try:
        if isinstance(given, str | Mapping):
            raise TypeError
        weights = tuple(map(float, given))
    except (TypeError, ValueError, OverflowError):
        message = f"The likelihood of {quoted(variable)} must be a list of numbers, one per state."
        raise InvalidQuery(message) from None
    for weight in weights:
        if not 0 <= weight < math.inf:
            raise InvalidQuery(
                f"The likelihood of {quoted(variable)} has the weight {weight:g}, but a weight is "
                "a number of 0 or more."
            )
    if not any(weights):
        raise InvalidQuery(f"The likelihood of {quoted(variable)} rules out every state.")
    return weights
