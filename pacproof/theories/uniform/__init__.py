"""The continuous uniform law."""
