"""Boundary Lab: a web playground for learning machine learning by hand."""
