"""A tree's questions in words, such that following the words gives the tree's own answers."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, listed, to_within

_LONGEST_PATH_TOLD = 12
_UNBOUNDED = (-math.inf, math.inf)


class Question(NamedTuple):
    axis: int
    threshold: float
    gap: Sequence[float] = _UNBOUNDED
    """The nearest coordinates that answer yes and no. The threshold is written with the digits to stay between them."""
    bounds: Sequence[float] = _UNBOUNDED
    """What earlier questions have left of this axis."""


class Wording:
    def __init__(self, problem: Problem) -> None:
        self.axes = problem.axes
        self.precision = (np.ptp(problem.X, axis=0) / 200).tolist()

    def __call__(self, question: Question) -> str:
        """The statement "coordinate ≤ threshold". On an axis of named values, it names only those still possible."""
        axis = self.axes[question.axis]
        low, high = question.bounds
        ticks = list(enumerate(axis.ticks or ()))
        yes = [name for at, name in ticks if low < at <= question.threshold]
        no = [name for at, name in ticks if question.threshold < at <= high]
        if not (yes and no):
            return f"{axis.name} ≤ {self._threshold(question)}"
        if len(yes) > max(len(no), 2):
            return f"{axis.name} is not {listed(no, 'or')}"
        return f"{axis.name} is {listed(yes, 'or')}"

    def _threshold(self, question: Question) -> str:
        below, above = question.gap
        precision = self.precision[question.axis] or abs(question.threshold) / 200
        for _ in range(16):
            text = to_within(question.threshold, precision)
            written = float(text.replace("−", "-").replace(",", ""))
            if below < written < above or written == question.threshold:
                break
            precision /= 10
        return text

    def answered(self, path: Iterable[Question], place: Floats) -> list[str]:
        """The questions that lead a place to its leaf, each with its answer."""
        questions = list(path)
        untold = len(questions) - _LONGEST_PATH_TOLD
        lines = [f"After {count(untold, 'question')}:"] if untold > 0 else []
        for question in questions[-_LONGEST_PATH_TOLD:]:
            at = float(place[question.axis])
            below, above = question.gap
            yes = at <= question.threshold
            gap = (max(below, at), above) if yes else (below, min(above, at))
            lines.append(f"{self(question._replace(gap=gap))}? {'Yes' if yes else 'No'}.")
        return lines


def gap_around(threshold: float, coordinates: Floats) -> tuple[float, float]:
    """The nearest of these rising coordinates at or below the threshold, and the nearest above it."""
    above = int(coordinates.searchsorted(threshold, side="right"))
    return (
        coordinates.item(above - 1) if above else -math.inf,
        coordinates.item(above) if above < len(coordinates) else math.inf,
    )
