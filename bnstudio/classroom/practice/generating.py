"""Makes up exercises for any network, small enough to do by hand."""

import random
from collections.abc import Iterator, Sequence

from bnstudio.classroom.practice.kinds import KINDS, pose
from bnstudio.errors import Error, InvalidQuery
from bnstudio.graph.separation import connected_to
from bnstudio.inference.cost import elimination_cost
from bnstudio.inference.query import Query
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.exercise import Exercise, ExerciseKind
from bnstudio.model.network import Network
from bnstudio.model.problems import require_finished_rows
from bnstudio.text import listing, names

_TRIES = 120
_MOST_ANCESTORS, _MOST_ENTRIES = 9, 40
_MOST_EXERCISES = 200


def generate(
    network: Network,
    count: int,
    seed: int = 0,
    kinds: Sequence[ExerciseKind] | None = None,
    job: Job = UNWATCHED,
) -> list[Exercise]:
    """The kinds take turns. A network that runs out of questions gives fewer."""
    open_kinds = list(KINDS if kinds is None else kinds)
    if not set(open_kinds) <= KINDS.keys():
        raise InvalidQuery(f"The kinds of exercise are {names(KINDS)}.")
    if not 1 <= count <= _MOST_EXERCISES:
        raise InvalidQuery(f"Ask for 1 to {_MOST_EXERCISES} exercises, not {count}.")
    require_finished_rows(network)
    chance, made = random.Random(seed), list[Exercise]()
    while open_kinds and len(made) < count and len(network):
        kind = open_kinds.pop(0)
        fresh = (e for e in _candidates(network, kind, chance, job) if e not in made)
        if exercise := next(fresh, None):
            made.append(exercise)
            open_kinds.append(kind)
    if not made:
        wanted = listing([KINDS[kind].title.lower() for kind in kinds or ()], conjunction="or")
        raise InvalidQuery(
            "This network gives no question to do by "
            f"hand{f' of the kind: {wanted}' if wanted else ''}."
        )
    return made


def _candidates(
    network: Network, kind: ExerciseKind, chance: random.Random, job: Job
) -> Iterator[Exercise]:
    """The wanted answer is drawn first, so that no answer is the safe guess."""
    wish = chance.random()
    for attempt in range(_TRIES):
        job.check()
        near = _neighbourhood(network, chance)
        case = _draw_case(network, near, chance)
        target, *others = chance.sample(near, len(near))
        given = {name: case[name] for name in others[: chance.choice([0, 1, 1, 2, 2])]}
        late = attempt > _TRIES // 2
        try:
            if kind == "classify":
                exercise = _to_classify(
                    network, target, case, given, chance.random() if late else wish
                )
            elif kind == "independence":
                exercise = _on_independence(
                    network, target, others, given, None if late else wish < 0.5
                )
            else:
                exercise = _to_work_out(network, kind, target, given, chance, roomy=late)
            if exercise:
                pose(network, exercise)
                yield exercise
        except Error:
            continue


def _neighbourhood(network: Network, chance: random.Random) -> list[str]:
    """A few nodes that lie together. The tops of a large network are favoured: they prune well."""
    order = network.dag.topological_order
    node = chance.choice(
        order if chance.random() < 0.5 else [n for n in order if not network.parents(n)]
    )
    near = {node: None}
    for _ in range(14):
        node = chance.choice(
            [*network.parents(node), *network.children(node), chance.choice(list(near))]
        )
        near[node] = None
    return list(near)


def _draw_case(network: Network, variables: list[str], chance: random.Random) -> dict[str, str]:
    """Evenly among the possible states, since rare findings make the better questions."""
    needed, case = network.dag.with_ancestors(variables), dict[str, int]()
    for name in filter(needed.__contains__, network.dag.topological_order):
        row = network.row(name, [case[parent] for parent in network.parents(name)])
        case[name] = chance.choice(row.nonzero()[0].tolist())
    return {name: network.states(name)[state] for name, state in case.items()}


def _to_classify(
    network: Network, target: str, case: dict[str, str], given: dict[str, str], wish: float
) -> Exercise | None:
    parents = {parent: case[parent] for parent in network.parents(target)}
    if wish < 0.15:
        whole = len(case) == len(network) <= 8
        return (
            Exercise("classify", network.variables, {}, {n: case[n] for n in network})
            if whole
            else None
        )
    evidence = parents if wish < 0.35 else parents | given if wish < 0.7 else given
    if wish >= 0.35 and evidence.keys() == parents.keys():
        return None
    return Exercise("classify", (target,), evidence, {target: case[target]})


def _on_independence(
    network: Network, one: str, others: list[str], given: dict[str, str], separated: bool | None
) -> Exercise | None:
    adjacent = {*network.parents(one), *network.children(one), *given}
    joined = connected_to(network.dag, one, given)
    fitting = (n for n in others if n not in adjacent and separated in (None, n not in joined))
    other = next(fitting, None)
    return Exercise("independence", (one, other), given) if other else None


def _to_work_out(
    network: Network,
    kind: ExerciseKind,
    target: str,
    given: dict[str, str],
    chance: random.Random,
    *,
    roomy: bool,
) -> Exercise | None:
    needed = network.dag.with_ancestors([target, *given])
    if len(needed) > _MOST_ANCESTORS:
        return None
    cost = elimination_cost(network, Query((target,), given))
    if kind == "order":
        return Exercise(
            kind, (target,), given, order=tuple(chance.sample(cost.order, len(cost.order)))
        )
    filled = all(network.node(name).filled_in for name in needed)
    if not filled or cost.total_entries > _MOST_ENTRIES * (4 if roomy else 1):
        return None
    if kind == "factor":
        steps = cost.order[: chance.randint(1, len(cost.order))] if cost.order else ()
        return Exercise(kind, (target,), given, order=steps)
    too_easy = given.keys() >= set(network.parents(target)) and not roomy
    return None if too_easy else Exercise(kind, (target,), given)
