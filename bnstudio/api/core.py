"""Networks, their files, and the errors."""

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
    "example",
    "hidden_markov_model",
    "load",
    "load_project",
    "problems",
    "save",
    "to_networkx",
]
