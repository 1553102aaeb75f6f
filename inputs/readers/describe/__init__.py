"""Columns of any table, as measurements or categories."""
