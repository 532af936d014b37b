"""The open file of cases, and how it matches the network."""
