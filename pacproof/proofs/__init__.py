"""Theorems: recording their steps, and checking them.

Running a theorem file only records a `Proof`, which is plain data. `checking.run.check` then
turns each step into a goal, has worker processes decide the goals, and composes the kernel's facts.
"""
