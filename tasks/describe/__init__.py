"""Any table of measurements, described."""
