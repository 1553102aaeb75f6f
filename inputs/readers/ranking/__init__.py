"""Ranked lists and their judgements."""
