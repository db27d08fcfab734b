"""Ridge regression: least squares, with a penalty on the squares of the coefficients.

Z has a row for each point and a column for each feature. Its columns and y have the mean 0.

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 3.4.1.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats


def ridge(Z: Floats, y: Floats, alphas: Floats) -> Floats:
    """Find the coefficients w with the least squared error plus penalty, for each α.

        minimise  ‖y − Z w‖² + α Σ wⱼ²
        solution  w = (ZᵀZ + α I)⁻¹ Zᵀy

    The singular value decomposition Z = U S Vᵀ turns that inverse into a division.

        w = Σₖ vₖ · sₖ / (sₖ² + α) · uₖᵀy

    Least squares divides by sₖ, so it blows up the noise along a direction vₖ in which
    the features hardly vary. α shrinks those directions most.
    """
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    varies = s > 1e-14 * s.max()  # Any less is rounding.
    U, s, Vt = U[:, varies], s[varies], Vt[varies]

    shrunk = s / (s**2 + alphas[:, None])
    w: Floats = (shrunk * (U.T @ y)) @ Vt
    return w
