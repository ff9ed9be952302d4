"""Results as LaTeX and PDF."""
