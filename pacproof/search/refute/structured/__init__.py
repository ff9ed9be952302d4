"""Refuting a claim about functions, sequences or vectors, by writing it out at small sizes."""
