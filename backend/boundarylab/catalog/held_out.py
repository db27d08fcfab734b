"""The test points, for a topic that scores a model on them."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.catalog.model import Answers, Fitted, Look
from boundarylab.catalog.problem import Problem

UNSEEN = -1
"""The target of a test point whose class is not among the training points."""

_latest_losses: WeakKeyDictionary[Fitted, tuple[bytes, list[float]]] = WeakKeyDictionary()
"""With the digest of their points. Playing the timeline asks again at every step."""


def held_out(look: Look, problem: Problem) -> tuple[Floats, Answers]:
    """Their inputs and targets, as the problem has those of the training points. There may be none."""
    points = look.points
    if points is None:
        return problem.X[:0], problem.y[:0]
    places = points.xy[points.test]
    if points.labels is None or not problem.classifying:
        return problem.inputs(places), places[:, 1].copy()
    targets = np.array([problem.classes.index(name) if name in problem.classes else UNSEEN for name in points.names])
    return problem.inputs(places), targets[points.labels[points.test]]


def held_out_losses(fitted: Fitted, look: Look, losses: Callable[[Floats, Answers, Clock], list[float]]) -> list[float]:
    """The `losses` on them as a fit went on, or none. A point of an unseen class has no loss, and is left out."""
    digest = look.points.digest if look.points else b""
    latest = _latest_losses.get(fitted)
    if latest is None or latest[0] != digest:
        X, y = held_out(look, fitted.problem)
        if fitted.problem.classifying:
            X, y = X[y != UNSEEN], y[y != UNSEEN]
        latest = _latest_losses[fitted] = (digest, losses(X, y, look.clock) if len(y) else [])
    return latest[1]
