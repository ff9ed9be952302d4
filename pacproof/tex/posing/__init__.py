"""A link, with what the text says around it, as a goal for the prover."""
