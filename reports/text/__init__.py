"""Sentences, citations and references."""
