"""What all tasks share: the pipeline, the request, options and the cache."""
