"""The kinds of node: a class for each way to give a node's numbers."""
