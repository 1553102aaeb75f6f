"""Any table of measurements: centres, spreads, frequencies and correlations."""
