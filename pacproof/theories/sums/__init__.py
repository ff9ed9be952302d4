"""Finite sums, series and induction."""
