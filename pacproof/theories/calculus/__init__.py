"""Derivatives, limits, integrals, and evaluation over a box of values."""
