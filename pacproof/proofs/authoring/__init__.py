"""The words of a theorem file, which record a proof and check nothing."""
