"""Jupyter and Colab notebooks. Numbers come from outputs; code and headings only say whose they are."""
