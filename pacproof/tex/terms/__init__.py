"""LaTeX formulas into the whole language: sums, means, norms and suprema as the terms they are."""
