"""The web layer: forms, pages, links and the export pool."""
