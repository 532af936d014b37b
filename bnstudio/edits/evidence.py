"""Edits to what is given, and how it follows edits to the network."""

from collections.abc import Callable
from dataclasses import replace

from bnstudio.model import Conditions, Diagram, Network, Project
from bnstudio.model.conditions import Condition, Weights


def observe(project: Project, variable: str, state: str | None) -> Project:
    """Enters a finding or, with no state, retracts whatever is given of the variable."""
    return _giving(project, variable, Conditions({} if state is None else {variable: state}))


def weigh(project: Project, variable: str, weights: Weights | None) -> Project:
    """Enters a likelihood. Equal weights say nothing, and retract it."""
    given = Conditions(likelihoods={variable: weights} if weights else {})
    return _giving(project, variable, given if len(set(weights or ())) > 1 else Conditions())


def intervene(project: Project, variable: str, state: str | None) -> Project:
    given = Conditions(interventions={} if state is None else {variable: state})
    return _giving(project, variable, given)


def carried_over(
    project: Project,
    network: Network,
    follow: Callable[[Condition], Condition | None],
    diagram: Diagram,
) -> Project:
    """The project on an edited network. `follow` gives what each condition becomes, or None.

    Present evidence that is lost is retracted, and a scenario that loses any is broken.
    """

    def followed(given: Conditions) -> Conditions:
        pairs = [(part, follow(part)) for part in given.parts]
        lost = Conditions(parts=(old for old, new in pairs if new is None)).terms(project.network)
        return Conditions(parts=(new for _, new in pairs if new), broken=(*given.broken, *lost))

    return replace(
        project,
        network=network,
        diagram=diagram,
        conditions=Conditions(parts=followed(project.conditions).parts),
        scenarios={name: followed(saved) for name, saved in project.scenarios.items()},
    )


def _giving(project: Project, variable: str, given: Conditions) -> Project:
    return project.under(project.conditions.without([variable]) & given)
