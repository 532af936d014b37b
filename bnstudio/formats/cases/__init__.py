"""Files of cases. `reading` gives a file's columns, and `matching` ties them to a network."""

from collections.abc import Callable

READ_EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".cas", ".xlsx", ".xlsm", ".xls", ".ods")
WRITTEN_EXTENSIONS = (".csv", ".tsv", ".xlsx", ".cas")

Progress = Callable[[float], None]
"""Is told the share of long work that is done."""


def unreported(_share: float) -> None:
    """The progress of work that nobody watches."""
