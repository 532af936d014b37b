"""Approximate methods. Each result says that it is an estimate, and how far to trust it."""
