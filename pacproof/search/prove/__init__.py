"""Finds proofs."""
