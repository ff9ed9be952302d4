"""The prover for functions, sequences, vectors and quantifiers, which ends in the scalar one."""
