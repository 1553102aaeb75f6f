"""Confusion matrices as tools print them. Each module finds one family of layouts; `settle` turns a find into counts."""
