"""Whose each result is, on which set, and where it came from."""
