"""The binomial law."""
