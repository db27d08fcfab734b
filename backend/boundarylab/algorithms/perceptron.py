"""The perceptron: visit the points in turn, and after each mistake tilt the boundary towards getting it right.

If straight boundaries can separate the classes, the updates come to an end, at whichever such boundaries
they meet first. If none can, they go on for ever.

Reference: Duda, Hart and Stork, Pattern Classification, sections 5.5 and 5.12.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.planes import separable
from boundarylab.algorithms.run import Steps, Stop

SEPARATED = Stop(True, "Every training point is on its own side. It stops at any such boundary, however narrow.")
SHOWN_SINGLY = 60
"""After so many updates, each one shown stands for half as many again as all before it. That bounds the steps."""


class Pass(NamedTuple):
    weights_before: Floats
    n_updates: int


def perceptron(X: Floats, y: Ints, max_iter: int) -> Steps[Pass]:
    """Pass through the points again and again, until a whole pass makes no mistake.

    Each class k has weights wₖ, and each point x ends in a 1 for the bias.

        prediction = argmaxₖ wₖ·x
    """
    weights = np.zeros((y.max() + 1, 3))
    for _ in range(max_iter):
        before = weights.copy()
        mistakes = one_pass(X, y, weights)
        yield Pass(before, len(mistakes))
        if len(mistakes) == 0:
            return SEPARATED
    predictions = (X @ weights.T).argmax(axis=1)
    return SEPARATED if (predictions == y).all() else Stop(False, why_it_failed(X, y))


@compiled
def one_pass(X: Floats, y: Ints, weights: Floats) -> Ints:
    """Where a point's own class does not beat the strongest other, update both.

    With two classes this is Rosenblatt's rule, w ← w + y x for y = ±1.

        w(own) ← w(own) + x          w(rival) ← w(rival) − x
    """
    mistake = np.zeros(len(X), dtype=np.bool_)
    for i in range(len(X)):
        own = y[i]
        rival = strongest_rival(weights, X[i], own)
        if dot(weights[own], X[i]) <= dot(weights[rival], X[i]):
            mistake[i] = True
            for j in range(3):
                weights[own, j] += X[i, j]
                weights[rival, j] -= X[i, j]
    return np.flatnonzero(mistake)


@compiled
def strongest_rival(weights: Floats, x: Floats, own: int) -> int:
    rival = 1 if own == 0 else 0
    for k in range(rival + 1, len(weights)):
        if k != own and dot(weights[k], x) > dot(weights[rival], x):
            rival = k
    return rival


@compiled
def dot(w: Floats, x: Floats) -> float:
    return float(w[0] * x[0] + w[1] * x[1] + w[2] * x[2])


def why_it_failed(X: Floats, y: Ints) -> str:
    classes = [X[y == label, :2] for label in range(y.max() + 1)]
    if not all(separable(first, second) for first, second in combinations(classes, 2)):
        return "It cannot separate these classes: no straight line does, so its updates would never end."
    if len(classes) == 2:
        return "It has not separated the classes yet. A straight line can, so give it more passes."
    return "It has not separated the classes yet. A line can part each pair, so more passes may do it."


class Update(NamedTuple):
    weights: Floats
    n_updates: int
    n_passes: int
    """The pass in which it happened, from 1."""
    point: int | None = None
    """The point that caused it; None at the start."""
    rival: int = 0


def updates(X: Floats, y: Ints, passes: Sequence[Pass]) -> Iterator[Update]:
    """The start, the first updates, ever fewer of the later ones, and the last. Each is found by replaying its pass."""
    yield Update(passes[0].weights_before, 0, 0)
    totals = np.cumsum([each.n_updates for each in passes])
    shown = 0
    while shown < totals[-1]:
        shown = min(shown + 1 if shown < SHOWN_SINGLY else shown * 3 // 2, int(totals[-1]))
        number = int(totals.searchsorted(shown))
        weights = passes[number].weights_before.copy()
        i = int(one_pass(X, y, weights.copy())[shown - totals[number] - 1])
        one_pass(X[:i], y[:i], weights)
        rival = strongest_rival(weights, X[i], y[i])
        one_pass(X[i : i + 1], y[i : i + 1], weights)
        yield Update(weights, shown, number + 1, i, rival)
