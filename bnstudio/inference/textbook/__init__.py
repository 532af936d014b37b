"""Inference as the books give it, written to be read."""
