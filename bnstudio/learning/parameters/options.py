"""The choices in learning tables."""

from collections.abc import Collection
from dataclasses import dataclass

from bnstudio.errors import InvalidQuery
from bnstudio.inference.arguments import one_or_several, require_between, whole_number

_LARGEST_COUNT = 1e15


@dataclass(frozen=True)
class LearningOptions:
    prior: float | None = None
    """Added to the count of every cell. By default 1 is, and a row with no cases stays as it is."""
    table_weight: float | None = None
    """Makes the present tables the prior in place of that, each row worth this many cases."""
    locked: Collection[str] = ()
    deterministic: bool = False
    """Whether deterministic nodes and gates are learnt too, and so become full tables."""
    seed: int = 0
    starts: int = 5
    """How many times EM starts, if a node is hidden."""
    most_iterations: int = 500
    skip_impossible: bool = False
    """Whether cases that the unlearnt tables rule out are left out, rather than refused."""

    def __post_init__(self) -> None:
        if self.prior is not None and self.table_weight is not None:
            raise InvalidQuery("Give a prior count or a table_weight, not both.")
        for count, what in ((self.prior, "prior count"), (self.table_weight, "tables' weight")):
            if count is not None:
                require_between(count, what, 0, _LARGEST_COUNT)
        vars(self).update(
            locked=one_or_several(self.locked),
            seed=whole_number(self.seed, "seed", 0),
            starts=whole_number(self.starts, "number of starts", 1),
            most_iterations=whole_number(self.most_iterations, "number of iterations", 1),
        )
