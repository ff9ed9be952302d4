"""Arbitrary functions and sequences: their products, maxima and suprema."""
