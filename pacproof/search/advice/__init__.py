"""What holds in place of a claim that fails. Nothing is said that the prover has not proved."""
