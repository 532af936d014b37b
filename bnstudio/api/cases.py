"""Python names."""

__all__: list[str] = []
