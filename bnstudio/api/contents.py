"""For the functions that take either a network or a project."""

from typing import TypeVar, cast

from bnstudio.inference.compile.compiled import require_network
from bnstudio.model.network import Network
from bnstudio.model.project import Project

Content = TypeVar("Content", bound=Network | Project)


def as_project(content: Network | Project) -> Project:
    return content if isinstance(content, Project) else Project(require_network(content))


def like(content: Content, project: Project) -> Content:
    """The project or its network alone, whichever `content` is."""
    return cast("Content", project if isinstance(content, Project) else project.network)
