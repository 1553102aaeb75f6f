"""Questionnaires: sheets of responses, tallies and tables of means."""
