"""A department's Word template: what the export takes from it, and a copy that holds nothing else."""
