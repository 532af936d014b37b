"""The room that text takes, where there is no font to measure it with."""

import unicodedata


def text_width(line: str, size: float) -> float:
    """An estimate for sans-serif type of this size, in the same unit."""
    capitals = sum(map(str.isupper, line))
    wide = 0 if line.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in line)
    return size * (0.575 * len(line) + 0.125 * capitals + 0.465 * wide)


def shortened(line: str, longest: int = 32) -> str:
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
