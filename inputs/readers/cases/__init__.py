"""Tables with a row for each case."""
