"""That a mean exists, and its standard form."""
