"""The Data panel's pages."""
