"""The UAI competitions' format."""
