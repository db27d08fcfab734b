"""A set of points, and the part of them that a model may learn from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.scaling import without_rounding_noise
from boundarylab.catalog import words
from boundarylab.limits import MAX_CLASSES, RefusalError

Task: TypeAlias = Literal["classification", "regression", "clustering", "anomaly"]


def inputs(task: Task, places: Floats) -> Floats:
    """What a model is given of these places in the plot: both coordinates, or in regression x alone."""
    return np.ascontiguousarray(places[:, :1] if task == "regression" else places)


@dataclass(frozen=True)
class Axis:
    name: str
    ticks: tuple[str, ...] | None = None
    """The names of positions 0, 1, 2, …, on an axis made from a text column."""
    time: bool = False
    """Whether the coordinates are dates, as days since 1 January 1970."""


@dataclass(frozen=True)
class Problem:
    """Training points only: a model is never handed a test point."""

    task: Task
    X: Floats
    """The inputs, a row for each point: two columns, or one in regression."""
    y: NDArray[Any]
    """The target: a place in `classes`, or in regression a number. All 0 where the task has none."""
    classes: tuple[str, ...]
    """The labels among these points, sorted; empty unless classifying."""
    rows: Ints
    """Each point's place among all the points, test points included."""
    axes: tuple[Axis, Axis]
    seed: int

    @property
    def classifying(self) -> bool:
        return self.task == "classification"

    @cached_property
    def places(self) -> Floats:
        """Where each point is in the plot. This is for drawing and for captions; a model learns from X and y."""
        return np.column_stack([self.X, self.y]) if self.task == "regression" else self.X

    @property
    def strata(self) -> Ints:
        """The groups that a validation set or a fold should hold in proportion: the classes, if there are any."""
        return self.y if self.classifying else np.zeros(len(self.y), dtype=np.int64)

    def inputs(self, places: Floats) -> Floats:
        """Rows to predict, from one place in the plot or many."""
        return inputs(self.task, np.atleast_2d(places))

    @cached_property
    def _precision(self) -> list[float]:
        fine = [float(np.ptp(column)) / 200 for column in self.places.T]
        # Among weeks of whole days, a time of day would say nothing.
        daily = [
            axis.time and np.ptp(on) > 14 and not (on % 1).any()
            for axis, on in zip(self.axes, self.places.T, strict=True)
        ]
        return [1 if is_daily else precision for is_daily, precision in zip(daily, fine, strict=True)]

    def coordinate(self, axis: int, value: float) -> str:
        """A coordinate, to as many digits as the eye can tell apart on that axis."""
        return (words.date if self.axes[axis].time else words.to_within)(value, self._precision[axis])

    def distance(self, axis: int, value: float) -> str:
        return words.number(value) + (" days" if self.axes[axis].time else "")

    def place(self, xy: Sequence[float] | Floats) -> str:
        return words.pair(self.coordinate(0, xy[0]), self.coordinate(1, xy[1]))

    def answer(self, value: float) -> str:
        """A prediction in words."""
        return self.classes[int(value)] if self.classifying else self.coordinate(1, value)


@dataclass(frozen=True)
class Points:
    """Every point in the plot, test points included. The same points serve every task."""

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

    @cached_property
    def digest(self) -> bytes:
        """Equal only for equal points."""
        digest = hashlib.sha256(repr((self.names, self.axes, len(self.xy))).encode())
        for column in (self.xy, self.test, self.labels):
            digest.update(b"" if column is None else column.tobytes())
        return digest.digest()

    def problem(self, task: Task, seed: int = 0, rows: Ints | None = None) -> Problem:
        """What a model learns from: the points at `rows`, by default all that are not test points."""
        rows = np.flatnonzero(~self.test) if rows is None else rows
        if len(self.xy) == 0:
            raise RefusalError("points", "There are no points yet. Draw a few.")
        if len(rows) == 0:
            raise RefusalError("points.test", "Every point is a test point, so there is nothing to learn from.")
        places = without_rounding_noise(self.xy[rows])
        classes: tuple[str, ...] = ()
        y: NDArray[Any] = np.zeros(len(rows), dtype=np.int64)
        if task == "classification":
            classes, y = self._classes_among(rows)
        elif task == "regression":
            y = places[:, 1].copy()
        return Problem(task, inputs(task, places), y, classes, rows, self.axes, seed)

    def _classes_among(self, rows: Ints) -> tuple[tuple[str, ...], Ints]:
        if self.labels is None:
            raise RefusalError("points.label", "To classify, every point needs a label.")
        if len(self.names) > MAX_CLASSES:
            raise RefusalError(
                "points.label",
                f"There are {len(self.names):,} classes, and the limit is {MAX_CLASSES}. "
                "To predict a number, use regression.",
            )
        present = np.flatnonzero(np.bincount(self.labels[rows]))
        return tuple(self.names[i] for i in present), np.searchsorted(present, self.labels[rows])
