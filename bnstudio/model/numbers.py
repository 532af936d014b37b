"""Probabilities as people type them, and exact arithmetic on what they meant."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from bnstudio.errors import Error
from bnstudio.text import quoted, short_number

_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?"
_TYPED = re.compile(rf"\s*({_DECIMAL})\s*(?:(%)|/\s*({_DECIMAL}))?\s*", re.ASCII)
_LONGEST_TEXT = 400
_LARGEST_COUNT = 1e12


class BadNumber(Error):
    """Typed text is not a probability."""


def parse_probability(text: str) -> float:
    """A number of 0 or more. One above 1 is let through, as a count in a row to be scaled.

    >>> {parse_probability(text) for text in ("0.25", "0,25", "25%", "1/4", " .25 ", "2.5e-1")}
    {0.25}
    """
    # Spreadsheets put a no-break space before the per cent sign, and typeset minus signs.
    plain = " ".join(text.split()).replace("−", "-")
    match = _TYPED.fullmatch(plain) if len(plain) <= _LONGEST_TEXT else None
    if not match:
        raise BadNumber(f"{quoted(plain)} is not a probability. Try 0.25, 25% or 1/4.")
    number, percent, divisor = (part and part.replace(",", ".") for part in match.groups())
    value = float(number)
    if (percent or divisor) and math.isfinite(value):
        denominator = Fraction(divisor or 100)
        if denominator == 0:
            raise BadNumber(f"{quoted(plain)} divides by zero.")
        bound = Fraction(2 * _LARGEST_COUNT)
        value = float(max(-bound, min(Fraction(number) / denominator, bound)))
    if value < 0:
        raise BadNumber(f"{quoted(plain)} is negative, and a probability cannot be.")
    if value > _LARGEST_COUNT:
        raise BadNumber(f"{quoted(plain)} is too large for a probability.")
    return abs(value)


def as_typed(value: float) -> Fraction:
    """The fraction that a float most likely stands for.

    >>> as_typed(0.99), as_typed(1 / 3), as_typed(1e-20)
    (Fraction(99, 100), Fraction(1, 3), Fraction(1, 100000000000000000000))
    """
    decimal = Fraction(repr(float(value)))
    if decimal.denominator <= 10**12:
        return decimal
    simple = decimal.limit_denominator(10**6)
    return simple if abs(simple - decimal) <= 1e-15 * value else decimal


def typed_text(value: float) -> str:
    """The shortest text that stands for a float.

    >>> typed_text(0.25), typed_text(1 / 3), typed_text(1.0)
    ('0.25', '1/3', '1')
    """
    decimal, fraction = short_number(value), str(as_typed(value))
    return fraction if len(decimal) > max(len(fraction), 12) else decimal


def remainder(values: Iterable[float]) -> Fraction:
    """One minus the values, worked out exactly: 1 − 0.99 is 0.01, which floats miss."""
    return 1 - sum(map(as_typed, values), Fraction(0))
