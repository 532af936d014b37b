"""How a probability depends on each parameter."""
