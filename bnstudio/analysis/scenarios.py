"""Named sets of evidence: keeping them in a project, and comparing their posteriors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bnstudio.errors import ImpossibleEvidence, InvalidQuery
from bnstudio.formats.export.csv_tables import csv_text
from bnstudio.formats.workbook.clipboard import inert
from bnstudio.inference.answers import Beliefs, probability_text
from bnstudio.inference.methods import posteriors_of
from bnstudio.inference.solver import InferenceOptions
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.project import Project
from bnstudio.text import quoted, text_table


def with_scenario(project: Project, name: str, conditions: Conditions) -> Project:
    """Adds a scenario, or replaces the one of that name."""
    return replace(project, scenarios={**project.scenarios, _checked(name): conditions})


def without_scenario(project: Project, name: str) -> Project:
    return replace(project, scenarios={n: s for n, s in project.scenarios.items() if n != name})


def with_scenario_renamed(project: Project, old: str, new: str) -> Project:
    if new != old:
        require_unused(project, new)
    renamed = {_checked(new) if n == old else n: s for n, s in project.scenarios.items()}
    return replace(project, scenarios=renamed)


def require_unused(project: Project, name: str) -> None:
    if name in project.scenarios:
        raise InvalidQuery(f"There is already a scenario named {quoted(name)}.")


def _checked(name: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InvalidQuery("A scenario needs a name.")
    return name


class Comparison(Mapping[str, Beliefs | None]):
    """The posteriors of `targets` in each scenario; or None, if its evidence is impossible."""

    def __init__(
        self,
        network: Network,
        targets: Sequence[str],
        beliefs: dict[str, Beliefs | None],
        notices: tuple[str, ...],
    ) -> None:
        self.network = network
        self.targets = tuple(targets)
        self.notices = notices
        self._beliefs = beliefs

    def rows(self) -> Iterator[tuple[str, str, list[float | None]]]:
        """A variable, a state, and its probability in each scenario."""
        for target in self.targets:
            columns = [None if b is None else b.lists(target)[0] for b in self.values()]
            for at, state in enumerate(self.network.states(target)):
                yield target, state, [column[at] if column else None for column in columns]

    def csv(self) -> str:
        """A column for each scenario, which is empty if it is impossible."""
        rows = (
            [inert(variable), inert(state), *numbers] for variable, state, numbers in self.rows()
        )
        return csv_text(["variable", "state", *map(inert, self)], rows)

    def __getitem__(self, scenario: str) -> Beliefs | None:
        return self._beliefs[scenario]

    def __iter__(self) -> Iterator[str]:
        return iter(self._beliefs)

    def __len__(self) -> int:
        return len(self._beliefs)

    def __repr__(self) -> str:
        def shown(number: float | None) -> str:
            return "impossible" if number is None else probability_text(number, None, exact=True)

        rows = (
            [variable * (state == self.network.states(variable)[0]), state, *map(shown, numbers)]
            for variable, state, numbers in self.rows()
        )
        return text_table([["variable", "state", *self], *rows])


def comparison_of(
    network: Network,
    scenarios: Mapping[str, Conditions],
    targets: Sequence[str],
    memory_limit: float | None = None,
    job: Job = UNWATCHED,
) -> Comparison:
    """The posteriors in each scenario, of `targets` or, with none, of every variable."""
    if not scenarios:
        raise InvalidQuery("There are no scenarios to compare.")
    targets = tuple(dict.fromkeys(targets or network))
    settings = InferenceOptions(memory_limit=memory_limit)
    found: dict[str, Beliefs | None] = {}
    notices: list[str] = []
    for done, (name, conditions) in enumerate(scenarios.items()):
        job.report(done / len(scenarios))
        try:
            beliefs = posteriors_of(network, targets, conditions, settings, job)
        except ImpossibleEvidence as error:
            found[name] = None
            notices.append(f"{quoted(name)}: {error}")
        else:
            found[name] = beliefs
            notices += beliefs.report.notices
    return Comparison(network, targets, found, tuple(dict.fromkeys(notices)))
