"""Cutting a source into tables, lists and lines, each with its origin and context."""
