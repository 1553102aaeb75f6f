"""Confusion matrices as tools print them. `search` finds them, and `settle` turns a find into counts."""
