"""Triplets and set systems: what they shatter, and their VC dimension."""
