"""Proofs and their results, as plain data."""
