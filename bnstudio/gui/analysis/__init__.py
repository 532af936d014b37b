"""The Analysis panel."""
