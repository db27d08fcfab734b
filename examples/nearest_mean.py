"""A classifier from scratch, beside Boundary Lab's own. Run either of these, and draw:

    python nearest_mean.py
    boundarylab --models nearest_mean.py

With the second, the panel also follows each change that you save here.
"""

import numpy as np

import boundarylab


class NearestMean:
    """Answer with the class whose mean is nearest."""

    def __init__(self, power=2.0, use_median=False):
        self.power = power
        self.use_median = use_median

    def fit(self, X, y):
        middle = np.median if self.use_median else np.mean
        self.classes_ = np.unique(y)
        self.means_ = np.array([middle(X[y == label], axis=0) for label in self.classes_])
        return self

    def decision_function(self, X):
        """A column for each class: minus the Minkowski distance to its mean."""
        return -np.linalg.norm(X[:, None] - self.means_, ord=self.power, axis=2)

    def predict(self, X):
        return self.classes_[self.decision_function(X).argmax(axis=1)]


if __name__ == "__main__":
    y = np.repeat([0, 1], 60)
    X = np.random.default_rng(0).normal(size=(120, 2)) + 2 * y[:, None]
    lab = boundarylab.show(X, y, models=[NearestMean(), "logistic", "knn"])
