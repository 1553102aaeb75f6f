"""A chapter that is kept and revised: what is stored of it, and what its text may refer to."""
