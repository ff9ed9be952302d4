"""Differential testing: generated formulas, and a judge of the verdicts on them.

Only `trial` and the tests import pacproof, which gets nothing but text and answers in JSON.
"""
