"""What a check of a draft found, as a short report and as comments in the student’s own Word file."""
