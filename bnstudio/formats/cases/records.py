"""The rows of a text file, whatever separates its cells."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bnstudio.errors import FileError
from bnstudio.formats.cases.header import SAMPLE_ROWS, find_header

Row = tuple[int, list[str]]
"""A row's number, from 1, and its cells."""

_SPACES, _ONE_COLUMN = " ", "\x1f"
_LINE_END = re.compile(r"\r\n?|\n")
_QUOTE_OR_COMMENT = re.compile(r'("[^"]*")|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_BLOCK = 2**18


class Records:
    """Each pass over `rows` starts afresh. `share` says how far the latest has come."""

    def __init__(self, path: Path, text: str, extension: str, expected: Collection[str]) -> None:
        self.path = path
        self.share = 0.0
        self._text = text.removesuffix("\x1a")
        if "\0" in text[:_BLOCK]:
            raise FileError(f"{path}: is not a text file of cases.")
        if re.match(r"\s*\d+\s*%.*[\r\n]+\s*\d+\s*%", text[:1000]):
            raise FileError(
                f"{path}: has CaMML's layout, which starts with the numbers of variables and "
                "cases. Keep only the row of names and the cases, without the % comments."
            )
        if extension == ".cas" or text.startswith("// ~->[CASE"):
            self._text = _QUOTE_OR_COMMENT.sub(_without_comment, self._text)
        separators = ["\t", ";", ",", "|", _SPACES]
        merits = {separator: self._merit(separator, expected) for separator in separators}
        if extension in (".csv", ".tsv") and merits[_SPACES][0] < 2:
            # In these a space is more likely part of a name.
            del merits[_SPACES]
        best = max(merits, key=merits.__getitem__)
        self.separator = best if any(merits[best]) else _ONE_COLUMN

    def rows(self, separator: str | None = None) -> Iterator[Row]:
        """Those that are not blank."""
        separator = separator or self.separator
        line = ""

        def lines() -> Iterator[str]:
            nonlocal line
            for line in self._lines(separator):  # noqa: UP028
                yield line

        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
        for number in itertools.count(1):
            before = reader.line_num
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                alone = reader.line_num == before + 1
                cells = self._loosely(line if alone else None, separator, number, error)
            if any(map(str.strip, cells)):
                yield number, cells

    def _loosely(
        self, line: str | None, separator: str, number: int, error: Exception
    ) -> list[str]:
        """Text may follow a closing quote. But a quote left open would swallow rows unseen."""
        limit = csv.field_size_limit()
        if line is not None and len(line) < limit:
            ended = line.rstrip("\r\n") + "\n"
            cells = next(csv.reader([ended], delimiter=separator, skipinitialspace=True))
            if not cells[-1].endswith("\n"):
                return cells
        if line is not None and "limit" in str(error):
            raise FileError(f"{self.path}, row {number}: a cell has over {limit:,} characters.")
        raise FileError(f"{self.path}, row {number}: a quotation mark is never closed.")

    def _lines(self, separator: str) -> Iterator[str]:
        text, start = self._text, 0
        while start < len(text):
            found = _LINE_END.search(text, start + _BLOCK)
            end = found.end() if found else len(text)
            self.share = end / len(text)
            lines = io.StringIO(text[start:end], newline="")
            if separator == _SPACES:
                yield from (line.replace("\t", " ").strip() + "\n" for line in lines)
            else:
                yield from lines
            start = end

    def _merit(self, separator: str, expected: Collection[str]) -> tuple[int, float]:
        """How many expected names the header has, and the share of rows that are as wide as it."""
        sample: list[list[str]] = []
        with contextlib.suppress(FileError):
            for _, cells in itertools.islice(self.rows(separator), SAMPLE_ROWS):
                sample.append(cells)
        if not sample:
            return 0, 0
        header = find_header(sample, expected)
        width = len(sample[header.at])
        # One column, in which some of the cells hold this character.
        if width == 1 or (len(sample[0]) == 1 and header.holds_values and not header.known):
            return 0, 0
        return header.known, sum(len(cells) == width for cells in sample[header.at :]) / len(sample)


def _without_comment(found: re.Match[str]) -> str:
    """Line ends stay, so that rows keep their numbers."""
    return found[1] or "".join(_LINE_END.findall(found[0]))
