"""A person's X and y as a scene's points, and those points as X and y again, in the types that they came in."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.entries import suits
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import USUAL_LENGTH_SCALE, DataTraits
from boundarylab.catalog.problem import Points, Task
from boundarylab.core import arrays
from boundarylab.core.library import points_of
from boundarylab.limits import MAX_CLASSES, MAX_NAME_LENGTH, RefusalError

_FIRST_CLASSES = ["A", "B", "C"]
_MOST_UNEQUAL = 3  # Unnamed axes are drawn to one scale, unless one spreads so many times wider than the other.


@dataclass(frozen=True)
class Form:
    """How X and y were given."""

    task: Task | None = None
    """None if they were not."""
    labels: dict[str, Any] = field(default_factory=dict)
    """By the names of their classes."""
    label_type: Any = None
    columns: list[Any] = field(default_factory=list)
    frame: Any = None
    """The type of X, if it was a data frame."""
    y_frame: Any = None
    """The type of frame that y would make, if it was a series."""
    y_name: Any = None

    def _regresses(self, standing: Json) -> bool:
        return bool((self.task or standing["wall"]) == "regression")

    def X(self, standing: Json) -> Any:
        axes = "x" if self._regresses(standing) else "xy"
        table = np.column_stack([np.array(standing["points"][axis], dtype=np.float64) for axis in axes])
        if not self.frame:
            return table
        given = {_shown(name): name for name in self.columns}
        names = [given.get(name := standing["axes"][axis]["name"], name) for axis in axes]
        names = names if len(set(names)) == len(names) else list(axes)
        return self.frame(dict(zip(names, table.T, strict=True)))

    def y(self, standing: Json) -> Any:
        points = standing["points"]
        if self._regresses(standing):
            column: NDArray[Any] = np.array(points["y"], dtype=np.float64)
        elif self.task == "clustering" and len(set(points["label"])) < 2:
            return None
        else:
            used, codes = np.unique(np.array(points["label"], dtype=np.int64), return_inverse=True)
            column = self._typed([standing["classes"][label] for label in used])[codes]
        return self.y_frame({self.y_name: column})[self.y_name] if self.y_frame else column

    def _typed(self, names: list[str]) -> NDArray[Any]:
        """Classes as y's own labels. If one has been given a name that is no such label, they are all text."""
        if self.labels and self.labels.keys() >= set(names):
            return np.array([self.labels[name] for name in names], dtype=self.label_type)
        if self.labels and self.label_type.kind in "iuf":
            with suppress(ValueError, OverflowError):
                numbers = np.array(names).astype(self.label_type)
                if len(np.unique(numbers)) == len(names):
                    return numbers
        return np.array(names, dtype=str)


def _shown(name: object) -> str:
    return str(name)[:MAX_NAME_LENGTH]


def blank() -> tuple[Json, Form]:
    axes = {axis: {"name": axis} for axis in "xy"}
    points: Json = {"x": [], "y": [], "label": [], "test": []}
    return {"points": points, "classes": _FIRST_CLASSES, "axes": axes, "source": {"title": "Blank canvas"}}, Form()


def read(X: Any, y: Any) -> tuple[Json, Form]:
    """The fields of a stored scene that hold this data."""
    table = arrays.numbers(X, "X")
    columns = arrays.column_names(X)
    task: Task = "clustering" if y is None else "regression" if table.shape[1] == 1 else "classification"
    points, labels = points_of(task, table, columns, y)
    if len(points.names) > MAX_CLASSES:
        cause = f"There are {len(points.names):,} classes, and the limit is {MAX_CLASSES}."
        raise RefusalError("y", f"{cause} To predict a number, give X one column.")
    if any(len(name) > MAX_NAME_LENGTH for name in points.names):
        raise RefusalError("y", f"A label has more than the limit of {MAX_NAME_LENGTH} characters.")
    form = Form(
        task,
        {} if labels is None else dict(zip(points.names, labels, strict=True)),
        None if labels is None else labels.dtype,
        columns or [],
        _frame_type(X),
        _frame_type(y) if not hasattr(y, "columns") else None,
        getattr(y, "name", None),
    )
    n = len(table)
    codes = [0] * n if points.labels is None else points.labels.tolist()
    fields = {
        "points": {"x": points.xy[:, 0].tolist(), "y": points.xy[:, 1].tolist(), "label": codes, "test": [False] * n},
        "classes": list(points.names) or _FIRST_CLASSES,
        "axes": {key: {"name": _shown(axis.name)} for key, axis in zip("xy", points.axes, strict=True)},
        "source": _source(points, may_be_equal=not columns and task != "regression"),
    }
    return fields, form


def _frame_type(values: Any) -> Any:
    if hasattr(values, "columns"):
        return type(values)
    return type(values.to_frame()) if hasattr(values, "to_frame") else None


def _source(points: Points, *, may_be_equal: bool) -> Json:
    spreads: Floats = points.xy.std(axis=0)
    equal = may_be_equal and bool(0 < spreads.max() <= _MOST_UNEQUAL * spreads.min())
    length_scale = USUAL_LENGTH_SCALE * (float(spreads.mean()) if equal else 1)
    n_groups = len(points.names) if len(points.names) > 1 else None
    return {"title": "Your data", "equal": equal, "suits": suits(DataTraits(n_groups, equal, length_scale, points.xy))}
