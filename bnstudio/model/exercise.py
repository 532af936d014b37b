"""A question for students, as it is saved in a network's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from bnstudio.model.frozen import frozen

ExerciseKind = Literal["classify", "independence", "factor", "order", "posterior"]


@dataclass(frozen=True)
class Exercise:
    """It holds no answer: that is worked out from the network as it then stands.

    An edit to the network can leave an exercise naming something that is gone. It is kept, and says
    so when it is used.
    """

    kind: ExerciseKind
    targets: tuple[str, ...]
    """For `independence`, the two variables."""
    evidence: Mapping[str, str] = field(default_factory=dict)
    event: Mapping[str, str] = field(default_factory=dict)
    """The states that the question gives to its targets."""
    order: tuple[str, ...] = ()
    """For `factor`, the steps up to the one asked about. For `order`, the order to beat."""
    prune: bool = True
    text: str = ""
    """The lecturer's own words, which go before the question."""

    def __post_init__(self) -> None:
        vars(self).update(
            targets=tuple(self.targets),
            evidence=frozen(self.evidence),
            event=frozen(self.event),
            order=tuple(self.order),
        )

    def with_names(self, new_names: Mapping[str, str]) -> "Exercise":
        def new(name: str) -> str:
            return new_names.get(name, name)

        return replace(
            self,
            targets=tuple(map(new, self.targets)),
            evidence={new(name): state for name, state in self.evidence.items()},
            event={new(name): state for name, state in self.event.items()},
            order=tuple(map(new, self.order)),
        )

    def with_state_renamed(self, variable: str, old: str, new: str) -> "Exercise":
        def renamed(states: Mapping[str, str]) -> Mapping[str, str]:
            return {**states, variable: new} if states.get(variable) == old else states

        return replace(self, evidence=renamed(self.evidence), event=renamed(self.event))
