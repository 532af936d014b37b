"""Worked solutions to queries."""
