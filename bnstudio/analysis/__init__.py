"""What a modeller asks beyond posteriors: explanations, sensitivity and information."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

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
