"""Sorts, the signature, terms, binding and definedness."""
