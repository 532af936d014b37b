"""The rows of a text file, whatever separates its cells."""

import contextlib
import csv
import io
import itertools
import math
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bnstudio.errors import FileError
from bnstudio.formats.cases.coding import Coder
from bnstudio.formats.cases.columns import Row
from bnstudio.formats.cases.header import SAMPLE_ROWS, find_header
from bnstudio.formats.cases.widths import Widths, has_row_names

SPACES, _ONE_COLUMN = " ", "\x1f"
_LINE_END = re.compile(r"\r\n?|\n")
_QUOTE_OR_COMMENT = re.compile(r'("[^"]*")|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_BLOCK = 2**16


class Records:
    """Reads on from where it stopped: first the `rows` at the top, and then the `rest`."""

    def __init__(self, path: Path, text: str, extension: str, expected: Collection[str]) -> None:
        self.path = path
        self._position = self._number = 0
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
        separators = ["\t", ";", ",", "|", SPACES]
        merits = {separator: self._merit(separator, expected) for separator in separators}
        in_quotes = re.match(r'"[^"]*"( "[^"]*")+[\r\n]', text[:_BLOCK])
        if extension in (".csv", ".tsv") and merits[SPACES][0] < 2 and not in_quotes:
            # In these a space is more likely part of a name.
            del merits[SPACES]
        elif merits[SPACES][1] < 1 == max(share for _, share in merits.values()):
            # Split at its spaces, a header such as "Rainfall (mm)" would seem to name more nodes.
            del merits[SPACES]
        best = max(merits, key=merits.__getitem__)
        self.separator: str = best if any(merits[best]) else _ONE_COLUMN

    def rest(self, coder: Coder, widths: Widths) -> Iterator[float]:
        """Gives the coder all that is left, and yields the share that is done."""
        while self._position < len(self._text):
            end, count = self._block_end(self._position), 0
            if self.separator != SPACES:
                block = self._text[self._position : end]
                count = coder.add_lines(block, self.separator, self._number + 1)
            if count:
                self._position, self._number = end, self._number + count
            else:
                coder.add_rows(list(map(widths.fitted, self.rows(end))))
            yield self._position / len(self._text)

    def rows(self, until: float = math.inf) -> Iterator[Row]:
        """Those that are not blank, and start before that place in the text."""
        reader = csv.reader(
            self._lines(), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        while self._position < min(until, len(self._text)):
            start, lines_before = self._position, reader.line_num
            self._number += 1
            try:
                cells = next(reader)
            except csv.Error as error:
                alone = reader.line_num == lines_before + 1
                cells = self._loosely(self._text[start : self._position] if alone else None, error)
            if reader.line_num > lines_before + 1:
                self._check_for_swallowed_rows(self._text[start : self._position], len(cells))
            if any(map(str.strip, cells)):
                yield self._number, cells

    def _check_for_swallowed_rows(self, lines: str, width: int) -> None:
        """Two stray quotation marks, such as dittos, make one cell of the rows between them."""
        counts = {line.count(self.separator) for line in _LINE_END.split(lines) if line}
        if width > 2 and counts == {width - 1} and self.separator != SPACES:
            raise FileError(
                f"{self.path}, row {self._number}: a quotation mark is closed only on a later "
                "line, and the lines between look like cases. Remove it."
            )

    def _loosely(self, line: str | None, error: csv.Error) -> list[str]:
        """Text may follow a closing quote. But a quote left open would swallow rows unseen."""
        limit, place = csv.field_size_limit(), f"{self.path}, row {self._number}"
        if line is not None and len(line) < limit:
            ended = self._spaced(line).rstrip("\r\n") + "\n"
            cells = next(csv.reader([ended], delimiter=self.separator, skipinitialspace=True))
            if not cells[-1].endswith("\n"):
                return cells
        if line is not None and "limit" in str(error):
            raise FileError(f"{place}: a cell has over {limit:,} characters.")
        raise FileError(f"{place}: a quotation mark is never closed.")

    def _lines(self) -> Iterator[str]:
        while self._position < len(self._text):
            block = self._text[self._position : self._block_end(self._position)]
            for line in io.StringIO(block, newline=""):
                self._position += len(line)
                yield self._spaced(line)

    def _spaced(self, line: str) -> str:
        return line.replace("\t", " ").strip() + "\n" if self.separator == SPACES else line

    def _block_end(self, start: int) -> int:
        found = _LINE_END.search(self._text, start + _BLOCK)
        return found.end() if found else len(self._text)

    def _merit(self, separator: str, expected: Collection[str]) -> tuple[int, float]:
        """How many expected names the header has, and the share of rows that are as wide as it."""
        if separator not in self._text and (separator != SPACES or "\t" not in self._text):
            return 0, 0
        sample: list[Row] = []
        self.separator = separator
        with contextlib.suppress(FileError):
            sample += itertools.islice(self.rows(), SAMPLE_ROWS)
        self._position = self._number = 0
        if not sample:
            return 0, 0
        header = find_header(sample, expected)
        widths = [len(cells) for _, cells in sample]
        width = widths[header.at]
        if width > 1 and has_row_names(sample[header.at][1], sample[header.at + 1 :]):
            return header.known, 1
        # One column, in which some of the cells hold this character.
        if width == 1 or (widths[0] == 1 and header.holds_values and not header.known):
            return 0, 0
        return header.known, widths[header.at :].count(width) / len(sample)


def _without_comment(found: re.Match[str]) -> str:
    """Line ends stay, so that rows keep their numbers."""
    return found[1] or "".join(_LINE_END.findall(found[0]))
