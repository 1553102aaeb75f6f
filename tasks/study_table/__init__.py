"""The study as the student sees and corrects it."""
