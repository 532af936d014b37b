"""A question about a network."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bnstudio.model.conditions import Conditions, Evidence, Likelihoods
from bnstudio.model.network import Network


@dataclass(frozen=True)
class Query:
    """P(targets | evidence). `event` holds the states that it gives to its targets."""

    targets: tuple[str, ...] = ()
    evidence: Evidence = field(default_factory=dict)
    event: Mapping[str, str] = field(default_factory=dict)
    likelihoods: Likelihoods = field(default_factory=dict)
    interventions: Evidence = field(default_factory=dict)

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.evidence, self.likelihoods, self.interventions)

    def under(self, conditions: Conditions) -> "Query":
        return replace(self, **vars(conditions))

    @property
    def asks_one_number(self) -> bool:
        return bool(self.targets) and len(self.event) == len(self.targets)

    def text(self, network: Network | None = None, spell: Callable[[str], str] = str) -> str:
        event = {name: f"={spell(state)}" for name, state in self.event.items()}
        asked = ", ".join(spell(target) + event.get(target, "") for target in self.targets)
        given = ", ".join(self.conditions.terms(network, spell))
        return f"P({asked}{' | ' + given if given else ''})"

    def __str__(self) -> str:
        return self.text()
