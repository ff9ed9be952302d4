"""The exponential law, and its two-sided form, which is that of Laplace."""
