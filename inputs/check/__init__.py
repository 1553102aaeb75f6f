"""A draft in Word, LaTeX or Markdown, as tables, prose and pictures with their places."""
