"""Learning a network's arrows."""
