"""The project's own JSON format."""
