"""The points of a request, and the part of them that a model may learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.catalog import words
from boundarylab.limits import MAX_CLASSES, RefusalError

Task: TypeAlias = Literal["classification", "regression", "clustering", "anomaly"]


@dataclass(frozen=True)
class Axis:
    name: str
    ticks: tuple[str, ...] | None = None
    """The names of positions 0, 1, 2, …, on an axis made from a text column."""


@dataclass(frozen=True)
class Problem:
    """Training points only: a model is never handed a test point."""

    task: Task
    xy: Floats
    labels: Ints
    """Each point's place in `classes`; all 0 unless classifying."""
    classes: tuple[str, ...]
    """The labels among these points, sorted; empty unless classifying."""
    rows: Ints
    """Each point's place in the request."""
    axes: tuple[Axis, Axis]
    seed: int

    @property
    def classifying(self) -> bool:
        return self.task == "classification"

    @property
    def target(self) -> Floats:
        """What is to be predicted: the class number, or in regression y."""
        return self.labels.astype(np.float64) if self.classifying else self.xy[:, 1].copy()

    @cached_property
    def _precision(self) -> list[float]:
        return [float(np.ptp(column)) / 200 for column in self.xy.T]

    def coordinate(self, axis: int, value: float) -> str:
        """A coordinate, to as many digits as the eye can tell apart on that axis."""
        return words.to_within(value, self._precision[axis])

    def place(self, xy: Sequence[float] | Floats) -> str:
        return f"({self.coordinate(0, xy[0])}, {self.coordinate(1, xy[1])})"

    def answer(self, value: float) -> str:
        """A prediction in words."""
        return self.classes[int(value)] if self.classifying else self.coordinate(1, value)

    def question(self, axis: int, threshold: float) -> str:
        """The statement "this coordinate ≤ threshold", in the axis's own words."""
        name, ticks = self.axes[axis].name, self.axes[axis].ticks
        if ticks and 0 <= threshold < len(ticks) - 1:
            return f"{name} is {words.listed(ticks[: int(threshold) + 1], 'or')}"
        return f"{name} ≤ {self.coordinate(axis, threshold)}"


@dataclass(frozen=True)
class Points:
    """Every point of a request."""

    xy: Floats
    labels: Ints | None
    """Each point's place in `names`, if the points have labels."""
    names: tuple[str, ...]
    test: Bools
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))

    @classmethod
    def of(
        cls,
        xy: Floats,
        labels: Sequence[str] | None = None,
        test: Sequence[bool] | Bools | None = None,
        axes: tuple[Axis, Axis] = (Axis("x"), Axis("y")),
    ) -> "Points":
        place = {name: i for i, name in enumerate(sorted(set(labels or ())))}
        codes = None if labels is None else np.fromiter(map(place.get, labels), np.int64, len(labels))
        held = np.zeros(len(xy), dtype=bool) if test is None else np.array(test, dtype=bool)
        return cls(np.ascontiguousarray(xy, dtype=np.float64), codes, tuple(place), held, axes)

    def problem(self, task: Task, seed: int = 0, rows: Ints | None = None) -> Problem:
        """What a model learns from: the points at `rows`, by default all that are not test points."""
        rows = np.flatnonzero(~self.test) if rows is None else rows
        if len(self.xy) == 0:
            raise RefusalError("points", "There are no points yet. Draw a few.")
        if len(rows) == 0:
            raise RefusalError("points.test", "Every point is a test point, so there is nothing to learn from.")
        if task != "classification":
            return Problem(task, self.xy[rows], np.zeros(len(rows), dtype=np.int64), (), rows, self.axes, seed)
        if self.labels is None:
            raise RefusalError("points.label", "To classify, every point needs a label.")
        if len(self.names) > MAX_CLASSES:
            raise RefusalError(
                "points.label",
                f"There are {len(self.names):,} classes, and the limit is {MAX_CLASSES}. "
                "To predict a number, use regression.",
            )
        present = np.flatnonzero(np.bincount(self.labels[rows]))
        labels = np.searchsorted(present, self.labels[rows])
        return Problem(task, self.xy[rows], labels, tuple(self.names[i] for i in present), rows, self.axes, seed)
