"""Python scripts and notebooks that rebuild a scene with scikit-learn."""
