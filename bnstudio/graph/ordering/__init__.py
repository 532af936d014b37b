"""Elimination orders and their buckets, from scopes and sizes alone."""
