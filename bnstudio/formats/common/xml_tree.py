"""XML as a tree whose elements know their lines. No entity is ever expanded."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from bnstudio.formats.common.reading import DEEPEST_NESTING, Malformed, require_few_parts, too_deep
from bnstudio.formats.common.scanner import Scanner
from bnstudio.model import Array
from bnstudio.text import quoted

# Real files have ill-formed declarations and comments, and none of these holds any of the network.
_ASIDE = re.compile(
    r"<(?:(!\[CDATA\[.*?(?:\]\]>|\Z))|!--.*?(?:-->|\Z)|[!]-[^>]*+>?|\?[^>]*+>?"
    r"|!DOCTYPE[^\[>]*+(?:\[.*?(?:\]\s*+>|\Z)|>?))",
    re.DOTALL | re.IGNORECASE,
)
_NO_ENTITIES = "the file declares XML entities, which are not read."
_UNFIT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})


@dataclass(slots=True)
class Element:
    """Its tag and its attributes' names are in lower case, without a namespace."""

    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def first(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag), None)

    def required(self, tag: str) -> "Element":
        if child := self.first(tag):
            return child
        raise Malformed(f"expected <{tag}> inside this <{self.tag}>.", self.line)

    def text_of(self, tag: str) -> str:
        child = self.first(tag)
        return child.text if child else ""

    def numbers(self) -> Array:
        # A comma with no space after it may be a decimal comma, so it is not taken to part numbers.
        return Scanner(self.text, self.line).numbers(self.text.replace(", ", " ").split(), 0)


def parse(text: str, root_tag: str) -> Element:
    require_few_parts(text.count("<"), "tags")
    document = Element("", {}, 1)
    open_elements: list[tuple[Element, list[str]]] = [(document, [])]
    parser = expat.ParserCreate()
    parser.buffer_text = True

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > DEEPEST_NESTING:
            raise too_deep(parser.CurrentLineNumber)
        lowered = {key.lower(): value for key, value in attributes.items()}
        element = Element(tag.rpartition(":")[2].lower(), lowered, parser.CurrentLineNumber)
        open_elements[-1][0].children.append(element)
        open_elements.append((element, []))

    def end(_tag: str) -> None:
        element, pieces = open_elements.pop()
        element.text = "".join(pieces)

    def refuse_doctype(*_: object) -> None:
        raise Malformed(_NO_ENTITIES, parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: open_elements[-1][1].append(piece)
    parser.StartDoctypeDeclHandler = refuse_doctype
    text = _ASIDE.sub(_blanked, text)
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise _explained(error, text, open_elements[-1][0]) from None
    [root] = document.children
    if root.tag != root_tag:
        raise Malformed(f"expected <{root_tag}>, but found {quoted(root.tag)}.", root.line)
    return root


def escaped(text: str) -> str:
    """For content, or for an attribute in double quotes."""
    return text.translate(_ESCAPES)


def without_unfit_characters(text: str) -> tuple[str, tuple[str, ...]]:
    """XML has no way to write most control characters."""
    text, count = _UNFIT.subn(" ", text)
    return text, ("Control characters in text were written as spaces.",) if count else ()


def _blanked(aside: re.Match[str]) -> str:
    if aside[1]:
        return aside[0]
    if aside[0][2:3] in "Dd" and (at := aside[0].upper().find("<!ENTITY")) >= 0:
        raise Scanner(aside.string).fault(_NO_ENTITIES, aside.start() + at)
    return "\n" * aside[0].count("\n")


def _explained(error: expat.ExpatError, text: str, inside: Element) -> Malformed:
    reason = expat.errors.messages[error.code]
    if reason == expat.errors.XML_ERROR_NO_ELEMENTS:
        expected = f"</{inside.tag}>" if inside.tag else "an XML element"
        return Malformed(f"expected {expected}, but the file is cut off here.", error.lineno)
    if reason == expat.errors.XML_ERROR_TAG_MISMATCH:
        return Malformed(f"expected </{inside.tag}>, to close line {inside.line}.", error.lineno)
    line = text.split("\n", error.lineno)[error.lineno - 1]
    near = line[max(error.offset - 20, 0) : error.offset + 20].strip()
    return Malformed(f"expected well-formed XML, but near {near!r}: {reason}.", error.lineno)
