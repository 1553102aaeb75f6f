"""Counts of classes by split, from tables and printouts."""
