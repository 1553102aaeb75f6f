"""The student's own changes to a chapter's text, and the numbers and names that stay live in it."""
