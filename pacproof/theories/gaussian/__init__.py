"""The normal law, and its distribution function Phi."""
