"""What a modeller asks beyond posteriors: explanations, sensitivity and information."""
