"""Typed counts, pasted text and files, turned into checked data."""
