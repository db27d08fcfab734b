"""Fitting a model of the catalog, whoever asks: Python, a route, a comparison or an export."""
