"""Predicting cases, and scoring the predictions."""
