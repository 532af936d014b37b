"""Cases, made ready for learning or simulated."""
