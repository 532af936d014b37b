"""The only way into the engine: a network and its conditions become plain tables and findings."""
