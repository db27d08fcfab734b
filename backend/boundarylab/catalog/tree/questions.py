"""A tree's questions in words, such that following the words gives the tree's own answers."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, date, listed, number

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
        # As many decimals as the eye can tell apart along each axis.
        self.decimals = [-math.floor(math.log10(extent / 200 or 1)) for extent in map(np.ptp, problem.X.T)]

    def __call__(self, question: Question) -> str:
        """The statement "coordinate ≤ threshold". On an axis of named values, it names only those still possible."""
        axis = self.axes[question.axis]
        if axis.ticks:
            low, high = question.bounds
            yes = [name for at, name in enumerate(axis.ticks) if low < at <= question.threshold]
            no = [name for at, name in enumerate(axis.ticks) if question.threshold < at <= high]
            if no and len(yes) > max(len(no), 2):
                return f"{axis.name} is not {listed(no, 'or')}"
            if no and yes:
                return f"{axis.name} is {listed(yes, 'or')}"
        return f"{axis.name} ≤ {self._threshold(question)}"

    def _threshold(self, question: Question) -> str:
        axis, threshold, (below, above), _ = question
        if self.axes[axis].time:
            # The day, or else the minute, the second or the millisecond, that parts the points as the threshold does.
            earliest = below if math.isfinite(below) else threshold - 10.0 ** -self.decimals[axis]
            starts = (math.floor(threshold * per_day) / per_day for per_day in (1, 1440, 86_400))
            return date(next((start for start in starts if start >= earliest), threshold))
        power = math.floor(math.log10(abs(threshold) or 1))
        decimals = max(self.decimals[axis], -power)
        if power < 9:  # `number` leaves these whole.
            decimals = max(decimals, 0)
        while not (below < (rounded := round(threshold, decimals)) < above or rounded == threshold):
            decimals += 1
        return number(rounded, min(power + 1 + decimals, 17))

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
