"""Guesses the best constant."""
