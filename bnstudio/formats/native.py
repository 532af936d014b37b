"""The project's own JSON format."""

import json
import math
import re
from collections import Counter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bnstudio.errors import InvalidNetwork, InvalidQuery
from bnstudio.formats.reading import Malformed, Reading
from bnstudio.model.conditions import Conditions, as_conditions
from bnstudio.model.exercise import Exercise, Kind
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.noisy_max import NoisyMax
from bnstudio.model.project import Diagram, Group, Note, Point, Project
from bnstudio.phrases import counted, names, quoted, suggestion

VERSION = 1

Name = Annotated[str, Meta(min_length=1)]


class NoisyMaxEntry(msgspec.Struct, forbid_unknown_fields=True):
    """In place of a table. Each parent has a row per state, for its effect when it acts alone."""

    causes: dict[str, list[list[float]]]
    leak: list[float]
    strongest_first: list[Name] | None = None


class NodeEntry(msgspec.Struct, forbid_unknown_fields=True):
    """A variable. Its table has a row per combination of parent states, the last parent fastest."""

    name: Name
    states: Annotated[list[Name], Meta(min_length=1)]
    parents: list[Name] = []
    table: list[list[float]] | None = None
    position: tuple[float, float] | None = None
    colour: str | None = None
    label: str = ""
    description: str = ""
    state_labels: dict[str, str] = {}
    intervals: dict[str, tuple[float | None, float | None]] = {}
    noisy_max: NoisyMaxEntry | None = None
    deterministic: bool = False
    source: str = ""
    table_description: str = ""
    table_source: str = ""
    compact: bool = False


class GroupEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A titled box around some nodes."""

    title: str
    nodes: Annotated[list[Name], Meta(min_length=1)]
    colour: str | None = None


class ScenarioEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A named set of evidence."""

    name: Name
    evidence: dict[str, str] = {}
    likelihoods: dict[str, list[float]] = {}
    interventions: dict[str, str] = {}


class NoteEntry(msgspec.Struct, forbid_unknown_fields=True):
    """Free text on the canvas."""

    text: str
    position: tuple[float, float]


class ExerciseEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A question for students. Its answer is never stored."""

    kind: Kind
    targets: Annotated[list[Name], Meta(min_length=1)]
    event: dict[str, str] = {}
    evidence: dict[str, str] = {}
    order: list[Name] = []
    prune: bool = True
    text: str = ""


class NetworkFile(msgspec.Struct, forbid_unknown_fields=True):
    """A discrete Bayesian network, as BN Studio saves it."""

    format: Literal["bnstudio"]
    version: Literal[1]
    nodes: list[NodeEntry]
    name: str = ""
    description: str = ""
    source: str = ""
    evidence: dict[str, str] = {}
    likelihoods: dict[str, list[float]] = {}
    interventions: dict[str, str] = {}
    scenarios: list[ScenarioEntry] = []
    notes: list[NoteEntry] = []
    groups: list[GroupEntry] = []
    exercises: list[ExerciseEntry] = []


def schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | msgspec.json.schema(NetworkFile)


def read(text: str) -> Reading:
    tree = _parse(text)
    if not isinstance(tree, dict) or tree.get("format") != "bnstudio":
        raise Malformed('this JSON is not a BN Studio network: it lacks "format": "bnstudio".')
    if isinstance(version := tree.get("version"), int) and version > VERSION:
        raise Malformed(
            f"it has format version {version}, which is newer than this BN Studio reads "
            f"(version {VERSION}). Upgrade BN Studio to open it."
        )
    try:
        content = msgspec.convert(tree, NetworkFile)
    except msgspec.ValidationError as error:
        raise Malformed(_in_plain_words(str(error), tree)) from None
    network = Network(map(_node, content.nodes), content.name, content.description, content.source)
    diagram = Diagram(
        {node.name: node.position for node in content.nodes if node.position},
        {node.name: node.colour for node in content.nodes if node.colour is not None},
        tuple(Note(note.text, note.position) for note in content.notes),
        tuple(_group(entry, network) for entry in content.groups),
        frozenset(node.name for node in content.nodes if node.compact),
    )
    exercises = tuple(Exercise(**msgspec.structs.asdict(entry)) for entry in content.exercises)
    scenarios: dict[str, Conditions] = {}
    for entry in content.scenarios:
        if entry.name in scenarios:
            raise Malformed(f"two scenarios are named {quoted(entry.name)}.")
        scenarios[entry.name] = _conditions(entry, network, f"the scenario {quoted(entry.name)}")
    project = Project(network, diagram, exercises=exercises, scenarios=scenarios)
    return Reading(project.under(_conditions(content, network, '"evidence"')))


def _conditions(entry: NetworkFile | ScenarioEntry, network: Network, place: str) -> Conditions:
    try:
        conditions = as_conditions(entry.evidence, entry.likelihoods, entry.interventions)
        conditions.check(network)
    except InvalidQuery as error:
        raise Malformed(f"in {place}: {error}") from None
    return conditions


def _group(entry: GroupEntry, network: Network) -> Group:
    try:
        members = tuple(network.node(name).name for name in dict.fromkeys(entry.nodes))
    except InvalidQuery as error:
        raise Malformed(f"in the group {quoted(entry.title)}: {error}") from None
    return Group(entry.title, members, entry.colour)


def write(project: Project) -> str:
    """One table row to a line, so that versions of a file compare well."""
    network = project.network
    lines = _lines(
        format="bnstudio",
        version=VERSION,
        name=network.name,
        description=network.description,
        source=network.source,
    )
    lines.append(_array("nodes", [_node_text(project, node) for node in network.nodes]))
    lines += _lines(**_parts(project.conditions))
    lists: dict[str, list[Any]] = {
        "scenarios": [ScenarioEntry(name, **_parts(c)) for name, c in project.scenarios.items()],
        "notes": [NoteEntry(text, _short(position)) for text, position in project.diagram.notes],
        "groups": [GroupEntry(g.title, list(g.nodes), g.colour) for g in project.diagram.groups],
        "exercises": [_exercise_entry(exercise) for exercise in project.exercises],
    }
    for key, entries in lists.items():
        if entries:
            lines.append(_array(key, [_json(entry) for entry in msgspec.to_builtins(entries)]))
    return "{\n  " + ",\n  ".join(lines) + "\n}\n"


def _parts(conditions: Conditions) -> dict[str, Any]:
    return {key: dict(part) for key, part in vars(conditions).items()}


def _lines(**values: object) -> list[str]:
    """Those that are not empty."""
    return [f'"{key}": {_json(value)}' for key, value in values.items() if value]


def _array(key: str, items: list[str]) -> str:
    return f'"{key}": [\n    ' + ",\n    ".join(items) + "\n  ]" if items else f'"{key}": []'


def _short(position: Point) -> Point:
    x, y = (int(at) if at == int(at) else float(at) for at in position)
    return x, y


def _exercise_entry(exercise: Exercise) -> ExerciseEntry:
    targets, order = list(exercise.targets), list(exercise.order)
    event, evidence = dict(exercise.event), dict(exercise.evidence)
    return ExerciseEntry(
        exercise.kind, targets, event, evidence, order, exercise.prune, exercise.text
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _node_text(project: Project, node: Node) -> str:
    position = project.diagram.positions.get(node.name)
    lines = _lines(
        name=node.name,
        label=node.label,
        description=node.description,
        source=node.source,
        states=node.states,
        state_labels=dict(node.state_labels),
        intervals={
            state: [float(end) if math.isfinite(end) else None for end in ends]
            for state, ends in node.intervals.items()
        },
        parents=node.parents,
        position=position and _short(position),
        colour=project.diagram.colours.get(node.name),
        compact=node.name in project.diagram.compact,
        table_description=node.table_description,
        table_source=node.table_source,
        deterministic=node.deterministic,
    )
    if noisy := node.noisy:
        causes = [f"{_json(p)}: {_json(c.tolist())}" for p, c in zip(node.parents, noisy.causes)]
        parts = [
            *_lines(strongest_first=[node.states[number] for number in noisy.ranking]),
            '"causes": {' + ",".join(f"\n          {cause}" for cause in causes) + "\n        }",
            *_lines(leak=noisy.leak.tolist()),
        ]
        lines.append('"noisy_max": {\n        ' + ",\n        ".join(parts) + "\n      }")
    if node.table is not None:
        packed = msgspec.json.encode(project.network.rows(node.name).tolist()).decode()
        rows = packed[1:-1].replace(",", ", ").replace("], [", "],\n        [")
        lines.append(f'"table": [\n        {rows}\n      ]')
    return "{\n      " + ",\n      ".join(lines) + "\n    }"


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if "Unterminated" in error.msg or re.fullmatch(r"[\w.+\\-]*", rest):
            raise Malformed("the JSON ends too soon; the file is cut off.", error.lineno) from None
        fault = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise Malformed(f"this is not valid JSON. {fault}.", error.lineno) from None
    except RecursionError:
        raise Malformed("it is nested too deeply; a network needs seven levels.") from None
    except ValueError:
        raise Malformed("it holds a number with thousands of digits.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        owner = f" of {quoted(found['name'])}" if "name" in found else ""
        raise Malformed(f"the key {quoted(key)}{owner} is given twice.")
    return found


def _node(entry: NodeEntry) -> Node:
    for number, row in enumerate(entry.table or (), 1):
        if len(row) != len(entry.states):
            raise InvalidNetwork(
                f"The table of {quoted(entry.name)} has the wrong shape: row {number} has "
                f"{counted(len(row), 'number')} for {counted(len(entry.states), 'state')}."
            )
    intervals = {
        state: (-math.inf if low is None else low, math.inf if high is None else high)
        for state, (low, high) in entry.intervals.items()
    }
    words = entry.label, entry.description, entry.state_labels
    node = Node(
        *(entry.name, entry.states, entry.parents, entry.table, *words, intervals),
        noisy=_noisy_max(entry, entry.noisy_max) if entry.noisy_max else None,
        deterministic=entry.deterministic,
        source=entry.source,
        table_description=entry.table_description,
        table_source=entry.table_source,
    )
    if entry.deterministic and not node.deterministic:
        message = f"{quoted(node.name)} is deterministic, so each of its rows needs one 1, and 0s."
        raise InvalidNetwork(message)
    return node


def _noisy_max(node: NodeEntry, entry: NoisyMaxEntry) -> NoisyMax:
    ranked = entry.strongest_first or node.states
    try:
        if entry.causes.keys() != set(node.parents):
            raise InvalidNetwork(
                f'"causes" must list its parents: {names(node.parents) or "none"}.'
            )
        if sorted(ranked) != sorted(node.states):
            raise InvalidNetwork('"strongest_first" must list each of its states once.')
        causes = [entry.causes[parent] for parent in node.parents]
        return NoisyMax(causes, entry.leak, map(node.states.index, ranked))
    except InvalidNetwork as error:
        raise InvalidNetwork(f"In the noisy node {quoted(node.name)}: {error}") from None


def _in_plain_words(message: str, tree: dict[str, Any]) -> str:
    """msgspec's message, with the node's name for its index and a suggestion for a misspelt key."""
    owner, keys = "", tuple[str, ...](NetworkFile.__struct_fields__)
    if index := re.search(r"\$\.nodes\[(\d+)\]", message):
        node, keys = tree["nodes"][int(index[1])], NodeEntry.__struct_fields__
        if isinstance(node, dict) and isinstance(node.get("name"), str):
            owner = f"in the node {quoted(node['name'])}: "
    elif index := re.search(r"\$\.exercises\[(\d+)\]", message):
        owner, keys = f"in exercise {int(index[1]) + 1}: ", ExerciseEntry.__struct_fields__
    if unknown := re.search(r"unknown field `(.*?)`", message, re.DOTALL):
        return f"{owner}{quoted(unknown[1])} is not a known key.{suggestion(unknown[1], keys)}"
    return f"{owner}{message}."
