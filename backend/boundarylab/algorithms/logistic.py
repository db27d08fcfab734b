"""Logistic regression: straight boundaries, placed so that the training labels are as probable as possible.

The objective is the log loss plus a penalty that keeps the weights small, the more so the smaller C is.
It is convex, so Newton's method finds its minimum in a few steps. With two classes the softmax is the sigmoid.

Reference: Bishop, Pattern Recognition and Machine Learning, sections 4.3.3 and 4.3.4.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Steps, Stop

MAX_ITER = 100
MINIMUM = Stop(True, "No further step lowers the loss: this is the minimum.")


@dataclass(frozen=True)
class NewtonStep:
    weights: Floats
    log_loss: float
    """The mean for a point."""
    objective: float


def logistic_regression(X: Floats, y: Ints, penalty: Floats) -> Steps[NewtonStep]:
    """Lower the log loss by Newton's method: fit a quadratic, and go to its minimum.

    Each class k has weights wₖ, and each point x ends in a 1 for the bias, which
    has no penalty.

        pₖ(x) = exp(wₖ·x) / Σⱼ exp(wⱼ·x)
        minimise  Σᵢ −ln p(yᵢ | xᵢ) + Σₖ |wₖ|² / 2C
        w ← w − Hessian⁻¹ gradient
    """
    one_hot = np.eye(y.max() + 1)[:, y]

    def evaluate(weights: Floats) -> NewtonStep:
        loss = float(np.sum(one_hot * -log_softmax(weights @ X.T)))
        objective = loss + float(np.sum(penalty * weights**2)) / 2
        return NewtonStep(weights, loss / len(X), objective)

    now = evaluate(np.zeros((len(one_hot), 3)))
    yield now
    for _ in range(MAX_ITER):
        p = np.exp(log_softmax(now.weights @ X.T))
        gradient = (p - one_hot) @ X + penalty * now.weights
        step = newton_step(hessian(X, p, penalty), gradient)
        expected_fall = -np.sum(gradient * step)

        # Far from the minimum a whole step can overshoot, so halve it until it helps.
        while expected_fall > 1e-13 * len(X):
            trial = evaluate(now.weights + step)
            if trial.objective < now.objective - 1e-4 * expected_fall:
                break
            step /= 2
            expected_fall /= 2
        else:
            return MINIMUM
        now = trial
        yield now
    return Stop(False, f"The loss was still falling after {MAX_ITER} Newton steps.")


def l2_penalty(C: float, n_classes: int, units: Floats) -> Floats:
    """The factor on each of a class's three squared weights, for points that were divided by `units`.

    So the model may live in the data's units, however odd, while the arithmetic sees numbers near 1.
    """
    # Two classes are usually given one vector, w₁ − w₀. Ours are each half of it, so they pay double.
    return np.append((2 if n_classes == 2 else 1) / C / np.maximum(units, 1e-100) ** 2, 0)


def log_softmax(scores: Floats) -> Floats:
    """The logarithm of each class's probability. Classes run along the first axis."""
    behind: Floats = scores - scores.max(axis=0)  # So that exp cannot overflow.
    total: Floats = np.exp(behind).sum(axis=0)
    return behind - np.log(total)


def hessian(X: Floats, p: Floats, penalty: Floats) -> Floats:
    """Block (j, k) is Σᵢ pⱼ (δⱼₖ − pₖ) xᵢ xᵢᵀ, with the penalty on the diagonal."""
    weighted = (p[:, None, :] * X.T).reshape(3 * len(p), -1)
    H = -weighted @ weighted.T
    for first in range(0, len(H), 3):
        block = slice(first, first + 3)
        H[block, block] += weighted[block] @ X + np.diag(penalty)
    return H


def newton_step(H: Floats, gradient: Floats) -> Floats:
    """Solve H · step = −gradient."""
    # A unit diagonal keeps a huge penalty on one axis from drowning the other.
    size = np.sqrt(np.maximum(H.diagonal(), 1e-30))
    # Adding one vector to every class changes no probability, so H is singular. Least squares copes with that,
    # and of all the equal steps the one that sums to zero has the least penalty.
    scaled = np.linalg.lstsq(H / np.outer(size, size), -gradient.ravel() / size, rcond=1e-13)[0]
    step: Floats = (scaled / size).reshape(gradient.shape)
    step -= step.mean(axis=0)
    return step
