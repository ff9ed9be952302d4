"""What the hypotheses say of random terms, and finding the instance that is needed."""
