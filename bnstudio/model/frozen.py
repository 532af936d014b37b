"""A read-only dict that, unlike a mapping proxy, can be pickled."""

from collections.abc import ItemsView, Iterator, Mapping
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class FrozenMap(Mapping[str, Value], Generic[Value]):
    def __init__(self, items: Mapping[str, Value]) -> None:
        self._items: dict[str, Value] = dict(items.items())

    def __getitem__(self, key: str) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[str, Value]:
        return self._items.items()

    def __repr__(self) -> str:
        return repr(self._items)


EMPTY: FrozenMap[Any] = FrozenMap({})


def frozen(items: Mapping[str, Value]) -> Mapping[str, Value]:
    return items if type(items) is FrozenMap else FrozenMap(items) if items else EMPTY
