"""The memory guard: a plan that would not fit is refused before anything is allocated."""

_NEVER_A_RISK = 32 * 10**6
_SHARE_OF_FREE_MEMORY = 0.5


class Budget:
    """A limit in bytes; by default half of the memory that is free."""

    def __init__(self, limit: float | None = None) -> None:
        self._limit = limit

    @property
    def limit(self) -> int:
        if self._limit is None:
            import psutil

            self._limit = psutil.virtual_memory().available * _SHARE_OF_FREE_MEMORY
        return int(min(self._limit, 2**62))

    def allows(self, size: int) -> bool:
        return (self._limit is None and size < _NEVER_A_RISK) or size <= self.limit
