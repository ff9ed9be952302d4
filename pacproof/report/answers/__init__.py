"""The answers of tighten, shatter, vc and replay: as text, as JSON and as pictures."""
