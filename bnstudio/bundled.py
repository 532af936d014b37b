"""Finds the files that ship with the program."""

from pathlib import Path


def bundled(folder: str, *parts: str) -> Path:
    """A path in a folder such as `docs`: inside the installed package, or beside it in a clone."""
    package = Path(__file__).parent
    root = package if (package / folder).is_dir() else package.parent
    return root.joinpath(folder, *parts)
