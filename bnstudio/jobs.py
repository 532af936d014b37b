"""How long work lets its caller watch it and stop it."""

from collections.abc import Callable, Generator

Checkpoint = Callable[[], None]
"""Called between steps of long work. To cancel the work, it raises."""


def carry_on() -> None:
    """The checkpoint of work that nobody cancels."""


Steps = Generator[None, None, None]
"""Work that pauses after each short step, so that its caller can choose the thread."""

TakeSteps = Callable[[Steps, Checkpoint], None]


def take_here(steps: Steps, checkpoint: Checkpoint) -> None:
    for _ in steps:
        checkpoint()


Progress = Callable[[float], None]
"""Is told the share of long work that is done."""


def unreported(_share: float) -> None:
    """The progress of work that nobody watches."""
