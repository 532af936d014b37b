"""When a typed number counts as right."""

import re
from typing import NamedTuple

from bnstudio.model.numbers import parse_probability


class Mark(NamedTuple):
    right: bool
    message: str
    cell: int | None = None
    """The first that is wrong, counted from 0."""


def agrees(text: str, value: float) -> bool:
    """Within 0.3%, or rounded to two significant digits or more, or cut off after three or more.

    >>> [agrees(text, 7 / 17) for text in ("21/51", "7/17", "0.412", "41.2%", "0,41", "0.4", "2/5")]
    [True, True, True, True, True, False, False]
    """
    typed = parse_probability(text)
    if abs(typed - value) <= 0.003 * min(value, abs(1 - value)) + 1e-12 * value:
        return True
    digits = len(re.sub(r"[eE].*|\D", "", text).lstrip("0"))
    if "/" in text or digits < 2 or not value:
        return False
    # Across a power of ten the finer place counts: 0.951 rounds to 0.95, and not to 1.0.
    exponent = int(f"{min(typed, value):e}".partition("e")[2])
    last_place = 10.0 ** (exponent - digits + 1)
    return -0.5001 * last_place <= value - typed <= (0.9999 if digits > 2 else 0.5001) * last_place
