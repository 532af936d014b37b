"""Networks, files, queries and the classroom."""

from bnstudio.api.classroom import (
    exercises,
    handout,
    independent,
    markov_blanket,
    over_time,
    pose,
    separated_from,
    solution,
)
from bnstudio.api.queries import ask, cost, junction_tree, posteriors, probability, treewidth
from bnstudio.drawing.export import save
from bnstudio.errors import (
    Error,
    FileError,
    ImpossibleEvidence,
    InvalidNetwork,
    InvalidQuery,
    NoEstimate,
    Notice,
    TooCostly,
    UnfinishedRow,
    UnsettledOrder,
)
from bnstudio.formats.examples import example
from bnstudio.formats.export.networkx_graph import to_networkx
from bnstudio.formats.registry import load, load_project
from bnstudio.inference.answers import Answer, Beliefs
from bnstudio.inference.engine import Engine
from bnstudio.model.conditions import Conditions
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.exercise import Exercise
from bnstudio.model.markov import hidden_markov_model
from bnstudio.model.network import Network
from bnstudio.model.node import Node
from bnstudio.model.problems import problems
from bnstudio.model.project import Diagram, Group, Note, Project

__all__ = [
    "Answer",
    "Beliefs",
    "Conditions",
    "Diagram",
    "Engine",
    "Error",
    "Exercise",
    "FileError",
    "Group",
    "ImpossibleEvidence",
    "InvalidNetwork",
    "InvalidQuery",
    "Network",
    "NoEstimate",
    "Node",
    "NoisyMax",
    "Note",
    "Notice",
    "Project",
    "TooCostly",
    "UnfinishedRow",
    "UnsettledOrder",
    "ask",
    "cost",
    "example",
    "exercises",
    "handout",
    "hidden_markov_model",
    "independent",
    "junction_tree",
    "load",
    "load_project",
    "markov_blanket",
    "over_time",
    "pose",
    "posteriors",
    "probability",
    "problems",
    "save",
    "separated_from",
    "solution",
    "to_networkx",
    "treewidth",
]
