"""What the text around a link says: its hypotheses, its definitions and the results before it."""
