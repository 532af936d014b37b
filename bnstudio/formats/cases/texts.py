"""Numbers the distinct texts of one column, in little memory however many there are."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from bnstudio.model.cases import Codes, code_type

_PACKED = np.dtypes.StringDType()


class Numbering:
    """Looking a text up in `recent` gives its number, which is new if the text is not there."""

    def __init__(self) -> None:
        self.recent = defaultdict[str, int](itertools.count().__next__)
        self._earlier: list[NDArray[Any]] = []

    def pack(self) -> None:
        """Forgets the recent texts, as a dictionary takes eight times the memory of an array."""
        self._earlier.append(np.array(list(self.recent), _PACKED))
        self.recent.clear()

    def finished(self, codes: Codes) -> tuple[Sequence[str], Codes]:
        """Each text once, in order of first appearance; and the codes as places among them."""
        if not self._earlier:
            return tuple(self.recent), codes
        self.pack()
        texts, self._earlier = np.concatenate(self._earlier), []
        first = _first_alike(texts)
        kept = first == np.arange(len(texts))
        places = (kept.cumsum() - 1).astype(code_type(int(kept.sum())))
        return cast(Sequence[str], texts[kept]), places[first][codes]


def _first_alike(texts: NDArray[Any]) -> NDArray[np.intp]:
    """For each text, the first place that holds it. Only those that share a hash are compared."""
    hashes = np.fromiter(map(hash, texts), np.int64, len(texts))
    _, groups, sizes = np.unique(hashes, return_inverse=True, return_counts=True)
    first, shared = np.arange(len(texts)), sizes[groups] > 1
    seen: dict[str, int] = {}
    first[shared] = list(map(seen.setdefault, texts[shared], first[shared].tolist()))
    return first
