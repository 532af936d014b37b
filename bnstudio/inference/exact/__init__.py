"""The fast exact engine: plan from the shapes, then execute."""
