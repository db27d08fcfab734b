"""The features of the polynomial kernel, K(x, x′) = (γ x·x′ + c)ᵈ, written out.

In the plane they are the monomials xᵃyᵇ with a + b ≤ d: at most 28. As they stand they are useless on data
such as years, where x, x² and x³ rise together and differ only in digits that a float does not have.

So write x = origin + reach · u, with u from −1 to 1. The kernel is then m(u)ᵀ M m(u′) for the monomials m
of u, and factoring M = L D Lᵀ gives the *same kernel* from well-behaved features:

    K = Σ Dₖ ψₖ(u) ψₖ(u′),    where ψ = Lᵀ m.

Every ψ is of ordinary size, and all that is extreme is in the *sizes* D. Only M needs more digits than a
float has, and it is small. The constant monomial is left out: that moves every point alike in the feature
space, which the bias takes up.

Reference: Higham, "Accuracy and Stability of Numerical Algorithms", 2002, chapter 10 (pivoted Cholesky).
"""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats

Decimals: TypeAlias = NDArray[Any]

_DIGITS_A_DEGREE = 50
_LARGEST_SIZE = Decimal("1e100")


@dataclass(frozen=True)
class Features:
    coefficients: Floats
    """Each ψ as a polynomial: [feature, power of the first axis, power of the second]."""
    sizes: Floats
    reach: Floats

    @classmethod
    def of(cls, origin: Floats, reach: Floats, gamma: float, coef0: float, degree: int) -> "Features":
        powers = [(a, b) for a in range(degree + 1) for b in range(degree + 1 - a) if a + b]
        # With c = 0 the kernel has only the monomials of the full degree.
        used = [(a, b) for a, b in powers if coef0 or a + b == degree]
        with localcontext(prec=_DIGITS_A_DEGREE * degree):
            x, y = (_shifted_powers(origin[axis], reach[axis], degree) for axis in (0, 1))
            in_u = np.array([[x[a][i] * y[b][j] for i, j in powers] for a, b in used])
            weight = np.array([_weight(a, b, gamma, coef0, degree) for a, b in used])
            columns, sizes = _factor((in_u.T * weight) @ in_u, rank=len(used))
            # Beyond this a feature is as good as free, and its square would overflow.
            sizes = sizes / max(sizes.max() / _LARGEST_SIZE, 1)
        coefficients = np.zeros((len(sizes), degree + 1, degree + 1))
        coefficients[:, *np.transpose(powers)] = columns
        return cls(coefficients, np.maximum(sizes.astype(np.float64), 1e-100), reach)

    def powers(self, along: Floats, axis: int) -> Floats:
        """1, u, u², … for these distances from the origin, as [place, power]."""
        degree = self.coefficients.shape[1] - 1
        far = 10 ** (90 / degree)  # Any further out, and the powers would overflow.
        return np.vander(np.clip(along / self.reach[axis], -far, far), degree + 1, increasing=True)

    def at(self, places: Floats) -> Floats:
        """ψ as [place, feature]."""
        monomials = self.powers(places[:, 0], 0)[:, :, None] * self.powers(places[:, 1], 1)[:, None, :]
        return monomials.reshape(len(places), -1) @ self.coefficients.reshape(len(self.sizes), -1).T

    def on_grid(self, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """Σ weightsₖ ψₖ as [row, column]."""
        return self.powers(ys, 1) @ np.tensordot(weights, self.coefficients, 1).T @ self.powers(xs, 0).T


def _power(base: float, exponent: int) -> Decimal:
    return Decimal(base) ** exponent if exponent else Decimal(1)


def _shifted_powers(origin: float, reach: float, degree: int) -> list[list[Decimal]]:
    """The coefficient of uⁱ in (origin + reach · u)ᵃ, as [a][i]."""
    span = range(degree + 1)
    return [[comb(a, i) * _power(origin, max(a - i, 0)) * _power(reach, i) for i in span] for a in span]


def _weight(a: int, b: int, gamma: float, coef0: float, degree: int) -> Decimal:
    """The coefficient of (x x′)ᵃ (y y′)ᵇ in the kernel, by the multinomial theorem."""
    return comb(degree, a) * comb(degree - a, b) * _power(gamma, a + b) * _power(coef0, degree - a - b)


def _factor(matrix: Decimals, rank: int) -> tuple[Decimals, Decimals]:
    """The columns of L and the diagonal of D. Taking the largest pivot first keeps L between −1 and 1."""
    columns, sizes = [], []
    for _ in range(rank):
        pivot = int(np.argmax(matrix.diagonal()))
        size = matrix[pivot, pivot]
        if size <= 0:
            break
        column = matrix[pivot] / size
        matrix = matrix - np.outer(column, matrix[pivot])
        matrix[:, pivot] = Decimal(0)  # Not merely nearly: what rounding leaves could outweigh a later pivot.
        columns.append(column)
        sizes.append(size)
    return np.array(columns), np.array(sizes)
