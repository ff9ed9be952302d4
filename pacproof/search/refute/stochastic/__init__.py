"""Refuting a goal about random terms on a small finite sample space."""
