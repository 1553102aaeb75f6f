"""The words for splits, metrics and models, in each language that is read."""
