"""Independence, identical laws, and being determined by other random terms."""
