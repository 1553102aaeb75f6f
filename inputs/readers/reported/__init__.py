"""Metrics that were already computed, from any layout to plain rows and columns of text."""
