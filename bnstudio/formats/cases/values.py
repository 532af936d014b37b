"""What the text in a cell stands for: a missing value, a number or a name."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from bnstudio.formats.workbook.clipboard import inert
from bnstudio.model import Array

MISSING_MARKS = ("?", "*", "NA", "N/A", "#N/A", "NaN")
_PLAIN_MARKS = frozenset(["", " ", *MISSING_MARKS])
_FOLDED_MARKS = frozenset(["", *map(str.casefold, MISSING_MARKS)])

_NUMBER = r"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{} '’]\d{{3}})+|\d+)(?:[{}]\d*)?|[{}]\d+)(?:e[+-]?\d+)?"
_WITH_POINT = re.compile(_NUMBER.format(*",.."), re.IGNORECASE)
_WITH_COMMA = re.compile(_NUMBER.format(*".,,"), re.IGNORECASE)
_GROUPING = str.maketrans("", "", ", '’")
_TYPESET = str.maketrans("−－．，", "--.,")
_SWAPPED = str.maketrans(",.", ".,")
_NOT_PLAIN = re.compile(r"[^0-9eE.+\- ]")
_NEGATIVE = re.compile(r"-\d+(\.\d+)?")


def folded(text: str) -> str:
    """Without letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def is_missing(text: str) -> bool:
    return text.strip().casefold() in _FOLDED_MARKS


def escaped(text: str) -> str:
    """For a text file, where a spreadsheet would run some names as formulas."""
    return text if _NEGATIVE.fullmatch(text) else inert(text)


def unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and inert(text[1:]) == text else text


def readings(text: str) -> tuple[float, float]:
    """The number with a decimal point, and with a decimal comma. NaN where it is none.

    >>> readings("1,5"), readings("1,234"), readings("1,234.5")
    ((nan, 1.5), (1234.0, 1.234), (1234.5, nan))
    """
    plain = " ".join(text.translate(_TYPESET).split())
    point = float(plain.translate(_GROUPING)) if _WITH_POINT.fullmatch(plain) else math.nan
    if not _WITH_COMMA.fullmatch(plain):
        return point, math.nan
    return point, float(plain.translate(_SWAPPED).translate(_GROUPING))


def is_number(text: str) -> bool:
    return not all(map(math.isnan, readings(text)))


def needs_decimal_comma(text: str) -> bool:
    return "," in text and list(map(math.isnan, readings(text))) == [True, False]


def numbers_in(texts: Sequence[str], decimal_comma: bool | None) -> Array:
    """A column's numbers, with NaN for other text and for what could be either of two numbers.

    The column's other texts say what 1,234 or 1.234 is. Where they do not, `decimal_comma` does.

    >>> numbers_in(["1,234", "0,5"], None), numbers_in(["1,234", "7"], None)
    (array([1.234, 0.5  ]), array([nan,  7.]))
    """
    # Most columns need no more than float(), once any decimal commas are points.
    spelt = ["nan" if text in _PLAIN_MARKS else text for text in texts]
    joined = "".join(spelt).replace("nan", "")
    if decimal_comma and "." not in joined:
        spelt, joined = [text.replace(",", ".") for text in spelt], joined.replace(",", "")
    try:
        numbers = np.fromiter(map(float, spelt), float, len(spelt))
    except ValueError:
        plain = False
    else:
        plain = not (decimal_comma and "." in joined) and not _NOT_PLAIN.search(joined)
    if not plain:
        point, comma = np.array(list(map(readings, texts))).reshape(-1, 2).T
        by_point, by_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
        if by_point.any() or by_comma.any():
            decimal_comma = None if by_point.any() and by_comma.any() else bool(by_comma.any())
        if decimal_comma is None:
            numbers = np.where(np.abs(point) > np.abs(comma), np.nan, np.fmin(point, comma))
            numbers = np.where(np.abs(point) < np.abs(comma), point, numbers)
        else:
            numbers = comma if decimal_comma else point
    return np.where(np.isfinite(numbers), numbers, np.nan)
