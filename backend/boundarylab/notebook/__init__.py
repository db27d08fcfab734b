"""`boundarylab.show`: a lab of one's own, opened from a notebook or a script."""
