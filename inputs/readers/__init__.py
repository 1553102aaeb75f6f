"""What each kind of data is made of, whichever file or tool it came from."""
