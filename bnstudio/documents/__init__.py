"""Document trees, their renderers, and the model's report."""
