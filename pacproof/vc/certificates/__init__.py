"""Trusted: the checks of what is claimed about triplets and set systems."""
