"""Statements about finitely many cases, decided by going through them. It adds no symbol."""
