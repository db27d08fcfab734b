"""Principal components: the directions in which standardised columns vary most.

Reference: James, Witten, Hastie and Tibshirani, "An Introduction to Statistical Learning", 2nd edition, section 12.2.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.scaling import Scaling, without_rounding_noise


@dataclass(frozen=True)
class Components:
    scaling: Scaling
    loadings: Floats
    """As [component, column]. Each row has length 1."""
    shares: Floats
    """Each component's share of the variance of all the standardised columns."""

    def scores(self, X: Floats) -> Floats:
        """Where each row lies along each component."""
        return self.scaling.apply(X) @ self.loadings.T


def principal_components(X: Floats, n: int) -> Components:
    """The first n eigenvectors of the correlation matrix. At least one column must vary.

    Z = (X − mean) / deviation        C = ZᵀZ / rows        C v = λ v        share = λ / Σ λ
    """
    X = without_rounding_noise(X)
    scaling = Scaling.learn(X, standardize=True)
    Z = scaling.apply(X)
    variances, directions = np.linalg.eigh(Z.T @ Z / len(Z))  # The smallest comes first.
    loadings = directions.T[::-1][:n]
    shares = np.maximum(variances[::-1][:n], 0) / variances.sum()
    # −v is as good as v. The largest loading is made positive; of equal ones, as with two columns, the first.
    largest = np.abs(loadings).round(10).argmax(axis=1)
    return Components(scaling, loadings * np.sign(loadings[np.arange(n), largest])[:, None], shares)
