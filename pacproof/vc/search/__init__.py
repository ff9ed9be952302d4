"""Untrusted searches, whose results the certificates check."""
