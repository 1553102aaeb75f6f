"""One module for the output of each tool."""
