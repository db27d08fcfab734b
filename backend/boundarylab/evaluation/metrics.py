"""Scores. A figure that is undefined, such as R² of a constant, is None."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.scaling import without_rounding_noise
from boundarylab.catalog.model import OUTLIER, UNASSIGNED, Answers, Json
from boundarylab.catalog.problem import Points, Problem
from boundarylab.core.fit import Fit


def confusion(actual: Ints, predicted: Ints, n_actual: int, n_predicted: int) -> Ints:
    """How many points of each actual class (rows) got each answer (columns)."""
    return np.bincount(actual * n_predicted + predicted, minlength=n_actual * n_predicted).reshape(-1, n_predicted)


def by_class(matrix: list[list[int]], names: tuple[str, ...]) -> dict[str, Json]:
    """Precision, recall and F1, with each class in turn as the positive one. F1 is 2 / (1 / precision + 1 / recall)."""
    figures = {}
    for label, name in enumerate(names):
        right = matrix[label][label]
        actual = sum(matrix[label])
        called = sum(row[label] for row in matrix)
        figures[name] = {
            "precision": right / called if called else None,
            "recall": right / actual if actual else None,
            "f1": 2 * right / (called + actual) if called + actual else None,
        }
    return figures


def rmse(actual: Floats, predicted: Floats) -> float:
    return math.sqrt(np.mean((actual - predicted) ** 2))


def r_squared(actual: Floats, predicted: Floats) -> float | None:
    """The share of the variance that the predictions account for."""
    variance = float(np.var(actual - actual[0]))
    unexplained = float(np.mean((actual - predicted) ** 2)) / variance if variance > 0 else math.inf
    return 1 - unexplained if math.isfinite(unexplained) else None


def adjusted_rand_index(first: Ints, second: Ints) -> float:
    """How alike two groupings are: 1 if they are the same, about 0 by chance (Hubert and Arabie, 1985)."""

    def pairs_together(groups: Ints) -> int:
        sizes = np.bincount(groups + 1)  # Noise, at −1, counts as one more group.
        return int(sizes @ (sizes - 1)) // 2

    a = pairs_together(first)
    b = pairs_together(second)
    both = pairs_together(first * (int(second.max()) + 2) + second)
    if a == b == both:
        return 1.0
    expected = a * b / math.comb(len(first), 2)
    return (both - expected) / ((a + b) / 2 - expected)


def scores(points: Points, problem: Problem, answers: Answers, among: Bools | Ints) -> Json | None:
    """The task's figures for the points `among`, given one answer for each of those."""
    if len(answers) == 0:
        return None
    if problem.task == "regression":
        actual = without_rounding_noise(points.xy[among, 1:])[:, 0]
        return {"r2": r_squared(actual, answers), "rmse": rmse(actual, answers)}
    if problem.task == "anomaly":
        return {"outliers": int((answers == OUTLIER).sum())}
    if points.labels is None:
        return {"adjusted_rand_index": None}
    labels = points.labels[among]
    if problem.task == "clustering":
        comparable = UNASSIGNED not in answers and (labels != labels[0]).any()
        return {"adjusted_rand_index": adjusted_rand_index(labels, answers) if comparable else None}
    # A class may occur among the test points alone, so count by the request's classes, not the model's.
    renumbered = np.array([points.names.index(name) for name in problem.classes])[answers]
    matrix = confusion(labels, renumbered, len(points.names), len(points.names))
    rows = matrix.tolist()
    return {"accuracy": int(matrix.trace()) / len(labels), "confusion": rows, "by_class": by_class(rows, points.names)}


def scores_by_part(fit: Fit, answers: Answers) -> dict[str, Json | None]:
    """Those of the training points and of the test points, given an answer for every point."""
    parts = {"train": ~fit.points.test, "test": fit.points.test}
    return {part: scores(fit.points, fit.problem, answers[among], among) for part, among in parts.items()}
