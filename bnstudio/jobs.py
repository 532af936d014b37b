"""How long work lets its caller watch it and stop it."""

from collections.abc import Callable, Generator


class Job:
    """The link between long work and whoever waits for it. This base class watches nothing."""

    def check(self) -> None:
        """Raises if the work is to stop. The work calls it between steps."""

    def report(self, share: float, partial: object = None) -> None:
        """Tells the share of the work that is done, and any result so far. It also checks."""
        self.check()

    def stage(self, start: float, end: float) -> "Job":
        """The job for a stage that takes the work from one share to another."""
        return _Stage(self, start, end)


class _Stage(Job):
    def __init__(self, whole: Job, start: float, end: float) -> None:
        self._whole, self._start, self._end = whole, start, end

    def check(self) -> None:
        self._whole.check()

    def report(self, share: float, partial: object = None) -> None:
        self._whole.report(self._start + share * (self._end - self._start), partial)


UNWATCHED = Job()


Steps = Generator[None, None, None]
"""Work that pauses after each short step, so that its caller can choose the thread."""

TakeSteps = Callable[[Steps, Job], None]


def take_here(steps: Steps, job: Job) -> None:
    for _ in steps:
        job.check()
