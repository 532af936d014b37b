"""Exact inference on many cases at once."""
