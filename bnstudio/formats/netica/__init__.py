"""Netica's DNE."""
