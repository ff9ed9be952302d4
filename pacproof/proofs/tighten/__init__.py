"""Brackets the best constant in a claim."""
