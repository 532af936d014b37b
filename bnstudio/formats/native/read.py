"""Reads the project's own JSON format."""

import json
import math
import re
from collections import Counter
from typing import Any

import msgspec

from bnstudio.errors import InvalidNetwork, InvalidQuery
from bnstudio.formats.common.reading import Malformed, Reading
from bnstudio.formats.native.entries import (
    VERSION,
    ExerciseEntry,
    GroupEntry,
    NetworkFile,
    NodeEntry,
    NoisyMaxEntry,
    NoteEntry,
    ScenarioEntry,
)
from bnstudio.model.conditions import Conditions, as_conditions
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.exercise import Exercise
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.project import Diagram, Group, Note, Project
from bnstudio.text import counted, names, quoted, suggestion

_ENTRIES: dict[str, type[msgspec.Struct]] = {
    "noisy_max": NoisyMaxEntry,
    "scenarios": ScenarioEntry,
    "groups": GroupEntry,
    "notes": NoteEntry,
}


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
        return NoisyMax(causes, entry.leak, map(node.states.index, ranked), parents=node.parents)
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
    if part := re.search(r"(noisy_max|scenarios|groups|notes)(\[\d+\])?`$", message):
        keys = _ENTRIES[part[1]].__struct_fields__
    if unknown := re.search(r"unknown field `(.*?)`", message, re.DOTALL):
        return f"{owner}{quoted(unknown[1])} is not a known key.{suggestion(unknown[1], keys)}"
    return f"{owner}{message}."
