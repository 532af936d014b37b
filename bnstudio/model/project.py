"""Everything that a file holds: the network, its diagram, evidence, scenarios and exercises."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bnstudio.errors import InvalidNetwork
from bnstudio.model.conditions import Conditions, Likelihoods
from bnstudio.model.conditions import Evidence as Evidence
from bnstudio.model.exercise import Exercise
from bnstudio.model.frozen import frozen
from bnstudio.model.network import Network
from bnstudio.text import quoted

Point = tuple[float, float]

FARTHEST_POSITION = 1e7


class Note(NamedTuple):
    """Free text on the canvas."""

    text: str
    position: Point


class Group(NamedTuple):
    """A titled box around some nodes."""

    title: str
    nodes: tuple[str, ...]
    colour: str | None = None


@dataclass(frozen=True)
class Diagram:
    """How the network is drawn. A position is a centre, and y runs downward."""

    positions: Mapping[str, Point] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    """Each as #rrggbb."""
    notes: tuple[Note, ...] = ()
    groups: tuple[Group, ...] = ()
    compact: frozenset[str] = frozenset()
    """The nodes whose cards show no bars."""

    def __post_init__(self) -> None:
        for name, (x, y) in (*self.positions.items(), *self.notes):
            if not math.hypot(x, y) <= FARTHEST_POSITION:
                raise InvalidNetwork(
                    f"The position of {quoted(name)} is ({x:g}, {y:g}), but must lie within "
                    f"{FARTHEST_POSITION:,.0f} of the origin.",
                    name,
                )
        tinted = [(group.title, group.colour) for group in self.groups if group.colour is not None]
        for name, colour in (*self.colours.items(), *tinted):
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                message = f"The colour of {quoted(name)} is {quoted(colour)}, but must be #rrggbb."
                raise InvalidNetwork(message, name)
        vars(self).update(
            positions=frozen(self.positions),
            colours=frozen(self.colours),
            notes=tuple(self.notes),
            groups=tuple(self.groups),
            compact=frozenset(self.compact),
        )


@dataclass(frozen=True)
class Project:
    network: Network = field(default_factory=Network)
    diagram: Diagram = field(default_factory=Diagram)
    evidence: Evidence = field(default_factory=dict)
    exercises: tuple[Exercise, ...] = ()
    likelihoods: Likelihoods = field(default_factory=dict)
    interventions: Evidence = field(default_factory=dict)
    scenarios: Mapping[str, Conditions] = field(default_factory=dict)
    conditions: Conditions = field(init=False, repr=False, compare=False)
    """The evidence, the likelihoods and the interventions together."""

    def __post_init__(self) -> None:
        conditions = Conditions(self.evidence, self.likelihoods, self.interventions)
        for each in (conditions, *self.scenarios.values()):
            each.check(self.network)
        vars(self).update(
            vars(conditions),
            conditions=conditions,
            exercises=tuple(self.exercises),
            scenarios=frozen(self.scenarios),
        )

    def under(self, conditions: Conditions) -> "Project":
        return replace(self, **vars(conditions))

    def rebuilt(self, network: Network, follow: Callable[[Conditions], Conditions]) -> "Project":
        """With another network, which `follow` fits the present conditions and each scenario to."""
        scenarios = {name: follow(saved) for name, saved in self.scenarios.items()}
        return replace(self, network=network, scenarios=scenarios, **vars(follow(self.conditions)))
