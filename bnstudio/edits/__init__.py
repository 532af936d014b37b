"""Edits to a project. Each returns a new one."""

# ruff: noqa: F403
from bnstudio.edits.diagram import *
from bnstudio.edits.states import *
from bnstudio.edits.structure import *
