"""Changing a network's arrows while keeping its joint distribution."""

from collections.abc import Callable
from typing import TypeVar, cast

from bnstudio.errors import warn
from bnstudio.model import reshaping
from bnstudio.model.network import Network
from bnstudio.model.project import Project

__all__ = ["absorb", "reverse_arrow"]

Content = TypeVar("Content", bound=Network | Project)


def reverse_arrow(content: Content, parent: str, child: str) -> Content:
    """Turn the arrow from `parent` to `child` round. Each gains the other's parents."""
    return _reshaped(content, lambda project: reshaping.reverse_arrow(project, parent, child))


def absorb(content: Content, *variables: str) -> Content:
    """Sum these nodes out, leaving the joint distribution of the others as it was."""
    return _reshaped(content, lambda project: reshaping.absorb(project, variables))


def _reshaped(content: Content, edit: Callable[[Project], reshaping.Reshaped]) -> Content:
    given: Network | Project = content
    project, notices = edit(given if isinstance(given, Project) else Project(given))
    warn(notices)
    return cast("Content", project if isinstance(given, Project) else project.network)
