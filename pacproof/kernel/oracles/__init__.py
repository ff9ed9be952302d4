"""What the kernel believes without a derivation: z3, and evaluation with FLINT and Arb."""
