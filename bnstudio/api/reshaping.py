"""Changing a network's arrows while keeping its joint distribution."""

from bnstudio.api.contents import Content, as_project, like
from bnstudio.edits import reshaping
from bnstudio.errors import warn

__all__ = ["absorb", "reverse_arrow"]


def reverse_arrow(content: Content, parent: str, child: str) -> Content:
    """Turn the arrow from `parent` to `child` round. Each gains the other's parents."""
    return _warned(content, reshaping.reverse_arrow(as_project(content), parent, child))


def absorb(content: Content, *variables: str) -> Content:
    """Sum these nodes out, leaving the joint distribution of the others as it was."""
    return _warned(content, reshaping.absorb(as_project(content), variables))


def _warned(content: Content, reshaped: reshaping.Reshaped) -> Content:
    warn(reshaped.notices)
    return like(content, reshaped.project)
