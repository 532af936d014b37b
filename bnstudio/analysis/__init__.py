"""What a modeller asks beyond posteriors: explanations, sensitivity and information."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol, TypeVar

from bnstudio.inference.query import Query
from bnstudio.jobs import Job
from bnstudio.model.network import Network


class _Noticed(Protocol):
    @property
    def notices(self) -> tuple[str, ...]: ...


Result = TypeVar("Result", bound=_Noticed)
Analysis = Callable[[Network, Query, float | None, Job], Result]
"""The one function for a task. Its third argument is a limit on memory, in bytes."""

Key = TypeVar("Key")
Value = TypeVar("Value")


class NoticedMapping(Mapping[Key, Value]):
    """A result that is a mapping, with the notices that go with it."""

    def __init__(self, items: dict[Key, Value], notices: tuple[str, ...]) -> None:
        self._items, self.notices = items, notices

    def __getitem__(self, key: Key) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
