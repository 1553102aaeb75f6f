"""Whose each result is: the only code that compares names and results across evidence."""
