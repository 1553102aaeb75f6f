"""From bytes to a source: text, archive, workbook, notebook or picture."""
