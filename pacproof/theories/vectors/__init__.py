"""Vectors, inner products and norms, in every finite dimension."""
