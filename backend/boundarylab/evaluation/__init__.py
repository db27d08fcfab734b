"""How good a fitted model is: scores, cross-validation, sweeps and stability."""
