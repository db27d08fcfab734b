"""The test points, for a topic that scores a model on them."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.model import Answers, Look
from boundarylab.catalog.problem import Problem

UNSEEN = -1
"""The target of a test point whose class is not among the training points."""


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
