"""The prover for random families, independence and conditioning.

It brings means into a standard form, puts variables and sequences for them or for the values at
one outcome, and ends in the structured prover or the scalar one.
"""
