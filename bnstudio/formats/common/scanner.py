"""A scanner for the text formats, whose errors give the line and what was expected."""

import re

import numpy as np

from bnstudio.formats.common.reading import Malformed
from bnstudio.model import Array
from bnstudio.text import quoted

STRING = r'"(?:[^"\\\n]|\\.)*+"'
LONG_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
"""A string that may run over several lines."""
_NEXT_WORD = re.compile(r"\s*+(\S{1,30})")


def without_comments(text: str, comment: str, string: str = STRING) -> str:
    """`text` with what matches `comment`, outside strings, made blank. Lines keep their numbers."""

    def blank(match: re.Match[str]) -> str:
        if match[0].startswith("/*") and not match[0].endswith("*/", 2):
            line = text.count("\n", 0, match.start()) + 1
            raise Malformed("this comment never ends; expected */.", line)
        return match[0] if match[0].startswith('"') else " " + "\n" * match[0].count("\n")

    # With its closing quote optional, a string that never ends is passed over once, not at each \".
    return re.sub(f"{string}?|{comment}", blank, text)


def unquoted(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] == '"':
        return re.sub(r'\\(["\\])', r"\1", word[1:-1])
    return word


def flat_words(text: str) -> list[str]:
    return text.replace("(", " ").replace(")", " ").replace(",", " ").split()


def token(pattern: str) -> re.Pattern[str]:
    """A pattern for `Scanner`, which may follow white space."""
    return re.compile(rf"\s*+(?:{pattern})", re.IGNORECASE)


class Scanner:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text = text
        self.first_line = first_line
        self.position = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def expect(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.unexpected(expected)

    def at_end(self) -> bool:
        return not _NEXT_WORD.match(self.text, self.position)

    def unexpected(self, expected: str) -> Malformed:
        if found := _NEXT_WORD.match(self.text, self.position):
            return self.fault(f"expected {expected}, but found {quoted(found[1])}.", found.start(1))
        return self.fault(f"expected {expected}, but the file is cut off here.")

    def fault(self, message: str, position: int | None = None) -> Malformed:
        at = self.position if position is None else position
        return Malformed(message, self.text.count("\n", 0, at) + self.first_line)

    def numbers_in(self, match: re.Match[str], group: int) -> Array:
        """The numbers of a list, however it is nested."""
        return self.numbers(flat_words(match[group]), match.start(group))

    def numbers(self, words: list[str], position: int) -> Array:
        """`words`, which stand at or after `position`, as numbers."""
        try:
            numbers = np.array(words, dtype=np.float64)
        except ValueError as error:
            word = str(error).partition(": ")[2][1:-1]
        else:
            # A row of NaN would pass for one that is not filled in.
            if not np.count_nonzero(undefined := np.isnan(numbers)):
                return numbers
            word = words[undefined.argmax()]
        at = max(self.text.find(word, position), position)
        raise self.fault(f"expected a number, but found {quoted(word)}.", at)
