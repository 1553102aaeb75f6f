"""The rest of a project: saved plots, settings, feature importances and the data file."""
