"""Learning a network's parameters."""
