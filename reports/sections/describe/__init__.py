"""The section that describes a table."""
