"""A check's calculator."""
