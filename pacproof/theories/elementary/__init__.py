"""exp, log, powers, absolute values, min, max and rounding."""
