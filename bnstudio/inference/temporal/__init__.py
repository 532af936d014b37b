"""Inference over time."""
