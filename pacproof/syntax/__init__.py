"""Formulas as people write them: the parser, scopes, printers, and the bridges to sympy and z3."""
