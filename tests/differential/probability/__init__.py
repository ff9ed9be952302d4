"""Finite probability spaces: what formulas mean on them, how to draw them, and what to ask."""
