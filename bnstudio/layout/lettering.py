"""The room that text takes, where there is no font to measure it with."""

import unicodedata


def text_width(line: str, size: float) -> float:
    """An estimate for sans-serif type of this size, in the same unit."""
    return size * sum(
        1.04 if unicodedata.east_asian_width(letter) in "WF" else 0.7 if letter.isupper() else 0.575
        for letter in line
    )


def shortened(line: str, longest: int = 32) -> str:
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
