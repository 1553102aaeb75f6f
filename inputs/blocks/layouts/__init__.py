"""One module for each way in which text lays out a table. `splitter.py` tries them all."""
