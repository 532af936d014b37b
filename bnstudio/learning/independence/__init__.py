"""Tests of independence in cases."""
