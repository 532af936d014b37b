"""The blocks, fields, lists and strings of Netica's DNET language."""

import re
from dataclasses import dataclass, field

from bnstudio.formats.common.reading import DEEPEST_NESTING, require_few_parts, too_deep
from bnstudio.formats.common.scanner import LONG_STRING, Scanner, flat_words, token
from bnstudio.text import quoted

_STRING_OR_COMMENT = re.compile(rf"{LONG_STRING}?|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|/#")
_COMMENT_MARK = re.compile("/#|#/")
_FIELD = token(
    rf'(\w++)\s*+=((?:{LONG_STRING}|[^;{{}}"=]++|\{{(?:{LONG_STRING}|[^{{}}"]++)*+\}})*+);'
)
_BLOCK = token(r'(define\s++)?(\w++)\s*+([^\s(){};="]*+)\s*+(?:\(([^(){};="]*+)\)\s*+)?\{')
_CLOSE = token(r"\}(?:\s*+;)*+")
_LIST_PART = re.compile(rf'{LONG_STRING}|,|[^\s(),"]++')
_ESCAPE = re.compile(r"\\(?:([0-9A-Fa-f]{2})|\s++|(.))")
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "b": "\b", "|": "", None: ""}
_UTF_16_MARK = "\xff\xfe"


@dataclass
class Block:
    """`kind` and the keys of `fields` are in lower case. A field's value is its match's group 2."""

    kind: str
    name: str
    at: int
    is_template: bool = False
    templates: list[str] = field(default_factory=list)
    fields: dict[str, re.Match[str]] = field(default_factory=dict)
    blocks: list["Block"] = field(default_factory=list)

    def all(self, kind: str) -> list["Block"]:
        return [block for block in self.blocks if block.kind == kind]

    def items(self, key: str) -> list[str]:
        """The entries of a list, however it is nested. An empty entry keeps its place."""
        parts = _LIST_PART.findall(self.fields[key][2]) if key in self.fields else []
        entries: list[list[str]] = [[]] if parts else []
        for part in parts:
            if part == ",":
                entries.append([])
            else:
                entries[-1].append(part)
        return [" ".join(_unquoted(p) if p[0] == '"' else p for p in entry) for entry in entries]

    def words(self, key: str) -> list[str]:
        """The entries of a list that holds no strings."""
        return flat_words(self.fields[key][2]) if key in self.fields else []

    def text(self, key: str) -> str:
        return ", ".join(self.items(key))


def parse(text: str) -> tuple[Block, Scanner]:
    """The whole file as one block, and a scanner that knows its lines."""
    require_few_parts(text.count("{"), "blocks")
    scanner = Scanner(_without_comments(text))
    open_blocks = [Block("", "", 0)]
    while len(open_blocks) > 1 or not scanner.at_end():
        block = open_blocks[-1]
        if match := scanner.take(_FIELD):
            block.fields[match[1].lower()] = match
        elif match := scanner.take(_BLOCK):
            if len(open_blocks) > DEEPEST_NESTING:
                raise too_deep(scanner.fault("").line)
            templates = flat_words(match[4] or "")
            inner = Block(match[2].lower(), match[3], match.start(2), bool(match[1]), templates)
            block.blocks.append(inner)
            open_blocks.append(inner)
        elif len(open_blocks) == 1:
            raise scanner.unexpected('"bnet Name {"')
        else:
            scanner.expect(_CLOSE, f'"name = value;", a block or "}}" in {quoted(block.name)}')
            open_blocks.pop()
    return open_blocks[0], scanner


def string(text: str) -> str:
    r"""`text` in quotes. Netica holds what is not ASCII as the bytes of UTF-16.

    >>> print(string('a "b"\n'), string("é"))
    "a \"b\"\n" "\FF\FE\E9\00"
    """
    data = text.encode() if text.isascii() else f"\ufeff{text}".encode("utf-16-le", "replace")
    named = {ord('"'): r"\"", ord("\\"): r"\\", ord("\n"): r"\n"}
    spelt = (named.get(b) or (chr(b) if 32 <= b < 127 else f"\\{b:02X}") for b in data)
    return f'"{"".join(spelt)}"'


def _unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else _LETTERS.get(escape[2], escape[2])

    text = _ESCAPE.sub(character, literal[1:-1])
    if text.startswith(_UTF_16_MARK):
        return text.encode("latin-1", "replace").decode("utf-16", "replace")
    # Other escaped bytes are Windows-1252, which differs from Latin-1 in this range alone.
    return re.sub("[\x80-\x9f]", lambda c: bytes([ord(c[0])]).decode("cp1252", "replace"), text)


def _without_comments(text: str) -> str:
    """One kind of comment nests, which no single pattern can follow. Lines keep their numbers."""
    pieces: list[str] = []
    kept_from = at = 0
    while match := _STRING_OR_COMMENT.search(text, at):
        at = _end_of_nested_comment(text, match.start()) if match[0] == "/#" else match.end()
        if not match[0].startswith('"'):
            pieces += text[kept_from : match.start()], "\n" * text.count("\n", match.start(), at)
            kept_from = at
    return " ".join([*pieces, text[kept_from:]])


def _end_of_nested_comment(text: str, start: int) -> int:
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/#" else -1
        if not depth:
            return mark.end()
    raise Scanner(text).fault('expected "#/" to close this comment.', start)
