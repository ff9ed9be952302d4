"""From a recorded proof to a verdict for each step."""
