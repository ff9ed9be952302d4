"""What an author's annotations say of the letters in a scope."""
