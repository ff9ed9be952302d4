"""Finds theorem files, and runs them."""
