"""Inequalities between polynomials that are too hard for z3: certificates of their sign."""
