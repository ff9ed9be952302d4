"""Means and probabilities, whatever the laws."""
