"""Confusion matrices: typed, embedded in a file, pictured, or solved from a report."""
