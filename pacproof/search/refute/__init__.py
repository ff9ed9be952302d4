"""Finds counterexamples."""
