"""A worked solution: steps to read, each with what the canvas should pick out meanwhile."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bnstudio.classroom.solutions.difficulty import Difficulty
from bnstudio.documents.focus import Focus
from bnstudio.documents.render import RENDERERS, render
from bnstudio.documents.symbols import Number, p_of_query
from bnstudio.documents.tree import Block, Formula, Heading, Paragraph
from bnstudio.inference.query import Query


@dataclass(frozen=True)
class Step:
    """Written out only when it is looked at."""

    title: str
    write: Callable[[], Sequence[Block]]
    focus: Callable[[], Focus] = Focus

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return self.write()


@dataclass(frozen=True, repr=False)
class Solution:
    query: Query
    method: str
    difficulty: Difficulty
    pruned: tuple[str, ...]
    steps: Sequence[Step]
    answer: Mapping[tuple[str, ...], Number]
    """Where the working ends, for each tuple of the targets' states. Empty if too costly."""
    notices: tuple[str, ...] = ()
    facts: Mapping[str, object] = field(default_factory=dict)
    """Figures of the method's own, such as the order or the counts of look-ups."""

    @property
    def title(self) -> str:
        return f"A query by {METHOD_TITLES[self.method].lower()}"

    @property
    def blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading(self.title, 1), Formula(p_of_query(self.query))]
        blocks += map(Paragraph, self.notices)
        for step in self.steps:
            blocks += [Heading(step.title), *step.blocks]
        return blocks

    def render(self, format: str = "text") -> str:
        """A whole document: text, markdown, latex or html."""
        return render(self.blocks, format)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return RENDERERS["html"]().body(self.blocks)


METHOD_TITLES = {
    "enumeration": "Enumeration",
    "elimination": "Variable elimination",
    "junction-tree": "The junction tree",
}
