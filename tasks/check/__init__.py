"""Checks of a draft that is already written, one kind to a file. `run.py` gives their order."""
