"""To and from the expressions of sympy and z3."""
