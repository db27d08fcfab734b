"""Polynomial regression: a linear model whose features are the powers of x.

    ŷ = ȳ + w₁ z₁ + … + w_d z_d

u is x standardised, and zⱼ is uʲ standardised in its turn, so that the coefficients wⱼ can be compared with each
other. Every zⱼ has the mean 0, and so the intercept is ȳ.

High powers are so alike that solving for w directly can lose every digit. Least squares therefore uses Newton's
form of the same polynomial, on nodes in Leja's order, and works w out from that.

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, sections 3.2 and 5.1.
"""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.linear import HIGHEST, mean
from boundarylab.algorithms.scaling import Scaling

_ROUNDING = 1e-13  # In standard deviations.


@dataclass(frozen=True)
class Polynomial:
    """In Newton's form: c₀ + c₁ f₁ + c₂ f₁ f₂ + …, where the factor fₖ is (u − nodeₖ) / scaleₖ."""

    scaling: Scaling
    """From x to u."""
    nodes: Floats
    scales: Floats
    c: Floats

    def at(self, x: Floats) -> Floats:
        """By Horner's rule."""
        u = np.clip(self.scaling.apply(x), -HIGHEST, HIGHEST)
        value = np.full(len(u), self.c[-1])
        for k in reversed(range(len(self.nodes))):
            value = value.clip(-HIGHEST, HIGHEST) * (_gaps(u, self.nodes[k]) / self.scales[k]) + self.c[k]
        return value.clip(-HIGHEST, HIGHEST)


class Powers:
    """The features z₁ … z_d of the training points, as the columns of `Z`."""

    def __init__(self, x: Floats, degree: int) -> None:
        self.degree = degree
        self.scaling = Scaling.learn(x[:, None], standardize=True)
        self.u = self.scaling.apply(x)
        powers = np.array(list(accumulate([self.u] * degree, np.multiply))).T
        self.means = powers.mean(axis=0)
        deviations = powers.std(axis=0)
        varies = deviations > _ROUNDING  # Where u is ±1, as with two points, its even powers do not.
        self.deviations = np.where(varies, deviations, 1.0)
        self.Z = varies * (powers - self.means) / self.deviations

    def at(self, x: float) -> Floats:
        """The features of one more place."""
        with np.errstate(over="ignore"):
            powers = self.scaling.apply(np.array([x])) ** np.arange(1, self.degree + 1)
        z: Floats = (powers.clip(-HIGHEST, HIGHEST) - self.means) / self.deviations
        return z

    def polynomial(self, w: Floats, mean_y: float) -> Polynomial:
        """The curve that has these coefficients."""
        slopes = w / self.deviations
        c = np.append(mean_y - slopes @ self.means, slopes)
        return Polynomial(self.scaling, np.zeros(self.degree), np.ones(self.degree), c)


def least_squares(powers: Powers, y: Floats) -> tuple[Polynomial, Floats]:
    """Find the polynomial with the least sum of squared errors, and its coefficients w.

        ŷ = ȳ + w₁ z₁ + … + w_d z_d,   where zⱼ is the j-th power, standardised
        minimise  Σ (yᵢ − ŷᵢ)²

    The curve bends, but it is linear in w, so this is still linear regression. Any basis
    of the polynomials gives the same curve, and Newton's loses far fewer digits than
    the powers do.
    """
    basis, nodes, scales = newton_basis(powers.u, powers.degree)
    w_of = coefficients_of_basis(powers, nodes, scales)
    known = basis.any(axis=0)

    c = np.zeros(powers.degree + 1)
    c[known] = np.linalg.lstsq(basis[:, known], y - mean(y))[0]
    if not known.all():
        # With so few different x, many curves fit equally well. Take the smallest w.
        c[~known] = np.linalg.lstsq(w_of[:, ~known], -w_of @ c)[0]

    c[0] += mean(y)
    return Polynomial(powers.scaling, nodes, scales, c), w_of @ c


def newton_basis(u: Floats, degree: int) -> tuple[Floats, Floats, Floats]:
    """Each column is the one before, times (u − node).

    The node is the point where the column before is largest, so the columns stay unlike
    each other. Once every point has been a node, the further columns are 0.
    """
    basis = np.ones((degree + 1, len(u)))
    nodes = np.zeros(degree)
    scales = np.ones(degree)
    for k in range(degree):
        nodes[k] = u[np.abs(basis[k]).argmax()]
        column = basis[k] * _gaps(u, nodes[k])
        scales[k] = np.abs(column).max() or 1
        basis[k + 1] = column / scales[k]
    return basis.T, nodes, scales


def coefficients_of_basis(powers: Powers, nodes: Floats, scales: Floats) -> Floats:
    """Newton's basis multiplied out: column k holds the coefficients w of its k-th polynomial."""
    expanded = np.zeros((len(nodes) + 1, len(nodes) + 1))
    expanded[0, 0] = 1
    for k, (node, scale) in enumerate(zip(nodes, scales, strict=True)):
        expanded[:, k + 1] = -node / scale * expanded[:, k]
        expanded[1:, k + 1] += expanded[:-1, k] / scale
    return expanded[1:] * powers.deviations[:, None]


def squared_errors_by_degree(u: Floats, y: Floats, highest: int) -> Floats:
    """The least sum of squared errors at each degree from 1 on. Each takes one more direction out of the residuals."""
    basis = newton_basis(u, highest)[0]
    residuals = y - mean(y)
    sums = np.zeros(highest + 1)
    for degree, direction in enumerate(np.linalg.qr(basis[:, basis.any(axis=0)])[0].T):
        residuals = residuals - (direction @ residuals) * direction
        sums[degree:] = residuals @ residuals
    return sums[1:]


def _gaps(u: Floats, node: float) -> Floats:
    """u − node, and 0 where that is only rounding: a curve must not tell 0.3 from 0.1 + 0.2."""
    gaps = u - node
    return np.where(np.abs(gaps) > _ROUNDING, gaps, 0)
