"""Handing a question to the other provers, with variables for what is random in it."""
