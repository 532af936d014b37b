"""XMLBIF."""
