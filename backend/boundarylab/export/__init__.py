"""CSV files, and the scripts and notebooks that rebuild a wall with scikit-learn."""
