"""The answers of tighten, shatter and vc: as text, as JSON and as pictures."""
