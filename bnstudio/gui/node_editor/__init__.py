"""The editor for a node's table, states and parents."""
