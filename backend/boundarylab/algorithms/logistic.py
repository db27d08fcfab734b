"""Logistic regression: straight borders, placed so that the training labels are as probable as possible.

Class k scores sₖ = wₖ · (x, y, 1), and has the probability pₖ = exp(sₖ) / Σⱼ exp(sⱼ). We minimise

    Σᵢ −ln p(label of point i)  +  1/(2C) · Σₖ |slopes of wₖ|²

The first sum is the log loss; the second keeps the slopes small, the more so the smaller C is. The whole
is a smooth bowl. Newton's method fits a quadratic to it, jumps to the bottom of that, and repeats.

Reference: Bishop, Pattern Recognition and Machine Learning, sections 4.3.3 and 4.3.4.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.planes import with_ones
from boundarylab.algorithms.run import Steps, Stop

MOST_STEPS = 100
_TOLERANCE = 1e-13  # For each point.


@dataclass(frozen=True)
class NewtonStep:
    weights: Floats
    log_loss: float
    """The mean for a point."""
    objective: float


def log_probabilities(scores: Floats) -> Floats:
    """The logarithm of the softmax, for scores with one class along the first axis."""
    behind: Floats = scores - scores.max(axis=0)  # So that exp cannot overflow.
    total: Floats = np.exp(behind).sum(axis=0)
    return behind - np.log(total)


@dataclass(frozen=True)
class _Bowl:
    features: Floats
    truth: Floats
    """[class, point]: 1 for the point's own class, else 0."""
    penalty: Floats
    """The price of each of a class's three weights."""

    def at(self, weights: Floats) -> NewtonStep:
        loss = abs(float((self.truth * log_probabilities(weights @ self.features.T)).sum()))
        return NewtonStep(weights, loss / len(self.features), loss + float((self.penalty * weights**2).sum()) / 2)

    def slope_and_curvature(self, weights: Floats) -> tuple[Floats, Floats]:
        """The gradient, and the Hessian, whose block (j, k) is Σᵢ pⱼ (δⱼₖ − pₖ) fᵢ fᵢᵀ for features f."""
        p = np.exp(log_probabilities(weights @ self.features.T))
        gradient = (p - self.truth) @ self.features + self.penalty * weights
        weighted = (p[:, None, :] * self.features.T).reshape(weights.size, -1)
        hessian = -weighted @ weighted.T
        for first in range(0, weights.size, 3):
            block = slice(first, first + 3)
            hessian[block, block] += weighted[block] @ self.features + np.diag(self.penalty)
        return gradient, hessian


def newton(xy: Floats, labels: Ints, n_classes: int, cost: float, units: Floats) -> Steps[NewtonStep]:
    """Fit standardised points. The penalty is on the slopes for `xy * units`, and `cost` is C.

    So the model may live in the data's units, however odd, while the arithmetic sees numbers near 1.
    """
    # Two classes are usually given one vector, w₁ − w₀. Ours are each half of it, so they pay double.
    price = (2 if n_classes == 2 else 1) / cost
    penalty = np.append(price / np.maximum(units, 1e-100) ** 2, 0)
    bowl = _Bowl(with_ones(xy), np.eye(n_classes)[:, labels], penalty)
    here = bowl.at(np.zeros((n_classes, 3)))
    yield here
    for _ in range(MOST_STEPS):
        gradient, hessian = bowl.slope_and_curvature(here.weights)
        jump = _to_the_bottom(gradient, hessian)
        promised = -float((gradient * jump).sum())
        lower = _descend(bowl, here, jump, promised) if promised > _TOLERANCE * len(xy) else None
        if lower is None:
            return Stop(True, "No further step lowers the loss: this is the bottom of the bowl.")
        here = lower
        yield here
    return Stop(False, f"The loss was still falling after {MOST_STEPS} Newton steps.")


def _to_the_bottom(gradient: Floats, hessian: Floats) -> Floats:
    """Solve Hessian · jump = −gradient."""
    # A unit diagonal keeps a huge penalty on one axis from drowning the other.
    size = np.sqrt(np.maximum(hessian.diagonal(), 1e-30))
    # Adding one vector to every class changes no probability, so the bowl has level directions.
    # Least squares copes with those, and of all the equal jumps the one that sums to zero pays least.
    scaled = np.linalg.lstsq(hessian / np.outer(size, size), -gradient.ravel() / size, rcond=1e-13)[0]
    jump: Floats = (scaled / size).reshape(gradient.shape)
    jump -= jump.mean(axis=0)
    return jump


def _descend(bowl: _Bowl, here: NewtonStep, jump: Floats, promised: float) -> NewtonStep | None:
    """Far from the bottom a full jump can overshoot, so halve it until it keeps some of its promise."""
    for halvings in range(30):
        length = 0.5**halvings
        there = bowl.at(here.weights + length * jump)
        if there.objective < here.objective - 1e-4 * length * promised:
            return there
    return None
