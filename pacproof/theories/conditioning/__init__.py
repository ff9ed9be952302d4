"""Means given other random terms."""
