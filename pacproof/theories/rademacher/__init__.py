"""The law of a fair sign."""
