"""Edits to a project. Each returns a new one."""

# ruff: noqa: F403
from bnstudio.edits.copying import *
from bnstudio.edits.diagram import *
from bnstudio.edits.evidence import *
from bnstudio.edits.intervals import *
from bnstudio.edits.kinds import *
from bnstudio.edits.notices import *
from bnstudio.edits.states import *
from bnstudio.edits.structure import *
