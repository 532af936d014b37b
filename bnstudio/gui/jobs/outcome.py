"""What the window knows of the posteriors."""

from dataclasses import dataclass

from bnstudio.errors import Error
from bnstudio.inference.answers import Beliefs


@dataclass(frozen=True)
class Outcome:
    """What is known so far for one state of the document."""

    beliefs: Beliefs | None = None
    error: Error | None = None
    seconds: float = 0.0
    progress: float = 1.0
    prior: Beliefs | None = None
    exact: Beliefs | None = None
    """Beside an estimate, where it is affordable."""
    trail: tuple[Beliefs, ...] = ()
    """An estimate's earlier values."""
