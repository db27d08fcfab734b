"""Training: many small steps downhill, each along the gradient of the loss on a batch of points.

Reference for Adam: Kingma and Ba, ICLR 2015, with the bias correction folded into the rate as in their section 2.
"""

import math
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.mlp.backpropagation import batch_gradient
from boundarylab.algorithms.mlp.network import CHUNK, Network, initial_weights, room_for
from boundarylab.algorithms.run import Steps, Stop

BETA_1 = 0.9
BETA_2 = 0.999
EPSILON = 1e-8
LARGEST_WEIGHT = 1e9
"""On standardised values, only a descent that has run away comes near this."""

DIVERGED = Stop(False, "The weights grew without bound.")
FINISHED = Stop(True, "Every epoch has been run.")


class Descent(NamedTuple):
    adam: bool
    learning_rate: float
    batch_size: int
    alpha: float
    n_epochs: int


def train(
    net: Network, X: Floats, T: Floats, how: Descent, seed: int
) -> Steps[Floats]:  # fmt: skip
    """Start from random weights, and step downhill on the loss, epoch after epoch.

        w ← w − η · ∂loss/∂w

    An epoch shuffles the points, cuts them into batches, and takes one step for each
    batch. The learning rate η sets the length of a step: too small a rate crawls, and
    too large a rate overshoots.
    """
    random = np.random.RandomState(seed)
    weights = initial_weights(net, random)
    moments = np.zeros((2, len(weights)))  # Adam's memory of earlier gradients.
    order = np.arange(X.shape[1])
    t = 0
    yield weights.copy()
    for _ in range(how.n_epochs):
        random.shuffle(order)
        t = one_epoch(net, weights, X, T, order, how, moments, t)
        if not np.abs(weights).max() < LARGEST_WEIGHT:
            return DIVERGED
        yield weights.copy()
    return FINISHED


@compiled
def one_epoch(
    net: Network, weights: Floats, X: Floats, T: Floats, order: Ints,
    how: Descent, moments: Floats, t: int,
) -> int:  # fmt: skip
    """One step for each batch. t counts the steps so far."""
    room = room_for(net, CHUNK), room_for(net, CHUNK), np.empty(len(weights))
    for first in range(0, len(order), how.batch_size):
        batch = order[first : first + how.batch_size]
        gradient = batch_gradient(net, weights, X, T, batch, how.alpha, room)
        t += 1
        if how.adam:
            adam_step(weights, gradient, moments, how.learning_rate, t)
        else:
            for i in range(len(weights)):
                weights[i] -= how.learning_rate * gradient[i]
    return t


@compiled
def adam_step(
    weights: Floats, gradient: Floats, moments: Floats, rate: float, t: int
) -> None:  # fmt: skip
    """Adam: step along the gradient's running mean, scaled by its running size.

        m ← β₁ m + (1 − β₁) g
        v ← β₂ v + (1 − β₂) g²
        w ← w − η · √(1 − β₂ᵗ) / (1 − β₁ᵗ) · m / (√v + ε)

    So each weight moves by about η, however steep or flat the loss is along it. The
    factor with t makes up for m and v starting at 0.
    """
    m = moments[0]
    v = moments[1]
    rate *= math.sqrt(1 - BETA_2**t) / (1 - BETA_1**t)
    for i in range(len(weights)):
        m[i] = BETA_1 * m[i] + (1 - BETA_1) * gradient[i]
        v[i] = BETA_2 * v[i] + (1 - BETA_2) * gradient[i] ** 2
        weights[i] -= rate * m[i] / (math.sqrt(v[i]) + EPSILON)
