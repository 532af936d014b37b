"""Worked solutions, d-separation path by path, and practice."""
