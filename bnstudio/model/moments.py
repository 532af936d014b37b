"""The mean and standard deviation of a node whose states stand for numbers or intervals."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bnstudio.model.node import Interval, Node


class Moments(NamedTuple):
    mean: float
    standard_deviation: float
    open_ended: bool
    """Whether a state with no upper or lower end has any probability, so that both are guesses."""

    def text(self, *, exact: bool = True) -> str:
        """
        >>> Moments(2021.37, 4.5249, False).text(), Moments(1e-17, 1, True).text()
        ('mean 2021.37 · sd 4.52', 'mean ≈0 · sd ≈1')
        """
        mean, spread = self.mean, self.standard_deviation
        if spread:
            # As many decimals as three digits of the deviation have.
            mean = round(mean, 2 - math.floor(math.log10(spread))) + 0.0
        sign = "" if exact and not self.open_ended else "≈"
        return f"mean {sign}{mean:.7g} · sd {sign}{float(f'{spread:.3g}'):.7g}"


def has_moments(node: Node) -> bool:
    """Whether every state has its numbers, and at least one has both ends."""
    return len(node.intervals) == len(node.states) and any(map(_closed, node.intervals.values()))


def moments(node: Node, probabilities: Iterable[float]) -> Moments | None:
    """A state's probability is spread evenly over its interval.

    An interval with only one end counts as being as wide as the nearest one that has two.

    >>> age = Node("Age", ["young", "old"], intervals={"young": (0, 60), "old": (60, math.inf)})
    >>> moments(age, [0.5, 0.5]).text()
    'mean ≈60 · sd ≈34.6'
    """
    if not has_moments(node):
        return None
    spans = [node.intervals[state] for state in node.states]
    closed = list(filter(_closed, spans))
    likely = [(float(chance), span) for chance, span in zip(probabilities, spans) if chance > 0]
    parts = [(chance, *_middle_and_half_width(span, closed)) for chance, span in likely]
    mean = math.fsum(chance * middle for chance, middle, _ in parts)
    if len({middle for _, middle, _ in parts}) == 1:
        mean = parts[0][1]
    spread = math.hypot(
        *(math.sqrt(chance) * (middle - mean) for chance, middle, _ in parts),
        *(math.sqrt(chance / 3) * half for chance, _, half in parts),
    )
    if not math.isfinite(spread):
        return None
    return Moments(mean, spread, not all(_closed(span) for _, span in likely))


def _closed(span: Interval) -> bool:
    return all(map(math.isfinite, span))


def _middle_and_half_width(span: Interval, closed: list[Interval]) -> tuple[float, float]:
    low, high = span
    if _closed(span):
        return low / 2 + high / 2, high / 2 - low / 2
    end, outward = (low, 1) if high == math.inf else (high, -1)
    first, last = min(closed, key=lambda other: min(abs(other[0] - end), abs(other[1] - end)))
    half = last / 2 - first / 2
    return end + outward * half, half
