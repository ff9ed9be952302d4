"""Finds the lemma that fits a goal, and the values of its variables."""
