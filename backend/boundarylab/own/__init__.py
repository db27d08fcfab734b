"""A person's own models, as entries of a catalog. Their code runs only in worker processes, which can be killed."""
