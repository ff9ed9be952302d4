"""Factorials and binomial coefficients."""
