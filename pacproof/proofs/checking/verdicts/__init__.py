"""The check of one step: from its goal, and the fate of its premises, to a verdict and a fact."""
