"""Writes the project's own JSON format."""

import json
import math
from typing import Any

import msgspec

from bnstudio.formats.common.writing import WriteOptions, Writing
from bnstudio.formats.native.entries import (
    VERSION,
    ExerciseEntry,
    GroupEntry,
    NoteEntry,
    ScenarioEntry,
)
from bnstudio.model.conditions import Conditions
from bnstudio.model.exercise import Exercise
from bnstudio.model.node import Node
from bnstudio.model.project import Point, Project


def write(project: Project, _: WriteOptions) -> Writing:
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
    return Writing("{\n  " + ",\n  ".join(lines) + "\n}\n")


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
