"""Boundary Lab's models for use from Python, as `boundarylab.fit`."""

import copy
import operator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from boundarylab.algorithms.run import Clock, Stop
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import Entry, entry_named
from boundarylab.catalog.model import Json
from boundarylab.catalog.params import Seed
from boundarylab.catalog.problem import Axis, Points, Task
from boundarylab.catalog.refusals import validated
from boundarylab.catalog.words import count
from boundarylab.core import arrays
from boundarylab.core.figure import layout
from boundarylab.core.figure.film import film
from boundarylab.core.figure.stage import RESOLUTION, Stage
from boundarylab.core.fit import Fit
from boundarylab.limits import MAX_POINTS, RefusalError

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SUPERVISED = ("classification", "regression")
_AS_ARGUMENTS = {"points": "X", "points.label": "y"}


@dataclass(frozen=True, repr=False)
class Model:
    """A fitted model, as it stood after one of its steps."""

    _fit: Fit
    _step: int
    _labels: NDArray[Any] | None
    _columns: list[Any] | None

    def predict(self, X: Any) -> NDArray[Any]:
        """An answer for each row: one of y's own labels, a number, a cluster, or "inlier" or "outlier"."""
        columns = arrays.column_names(X)
        if self._columns and columns and columns != self._columns:
            if not set(self._columns) <= set(columns):
                raise RefusalError("X", f"The model was fitted to the columns {self._columns}, and this has {columns}.")
            X = X[self._columns]
        table = arrays.numbers(X, "X")
        if len(table) == 0:
            raise RefusalError("X", "There are no rows to predict.")
        arrays.require_columns(table, self._fit.problem.X.shape[1], None, "This model")
        answers = self._fit.fitted.predict_many(table, self._step, Clock())
        return np.array(self._fit.named(answers)) if self._labels is None else self._labels[answers]

    @property
    def steps(self) -> list[Json]:
        """One record for each step so far, with a `title`, a `caption` and the step's figures."""
        return copy.deepcopy(self._fit.steps[: self._step + 1])

    @property
    def summary(self) -> Json:
        """The model's figures, in the data's units."""
        return self._fit.fitted.summary(self._step)

    @property
    def stop(self) -> Stop:
        """Why fitting ended: its `reason`, and whether it `converged`."""
        return self._fit.fitted.stop

    def at(self, step: int) -> "Model":
        """The model as it stood after `steps[step]`. Past the end, it stands as it ended."""
        n_steps = self._step + 1
        step = operator.index(step)
        if step < -max(n_steps, 1):
            raise RefusalError("step", f"There is no step {step} among {count(n_steps, 'step')}.")
        return replace(self, _step=min(step, self._step) if step >= 0 else n_steps + step)

    def figure(self) -> "Figure":
        """The points and the boundary, with the steps so far as frames, a slider and captions. It needs no server.

        Of a long run it keeps at most 100 steps, and says so under its title.
        """
        from plotly.graph_objects import Figure  # Only whoever wants a figure waits for it.

        points = self._fit.points
        view = View.around(points.xy, RESOLUTION)
        width, height = view.high - view.low
        # Columns of like extent are taken to have one unit, so that distances and circles look right.
        equal = self._fit.spec.task != "regression" and bool(height / 2 <= width <= 3 * height)
        stage = Stage(self._fit, view, equal, points.names)
        return Figure(layout.figure(stage, film(stage, self._step, Clock())))

    def __repr__(self) -> str:
        spec = self._fit.spec
        return f"<{spec.entry.title} for {spec.task}: {self._fit.fitted.size(self._step)}>"


class _Arguments(BaseModel):
    model: str
    task: Task | None
    seed: Seed


def fit(model: str, X: Any, y: Any, task: str | None, seed: int, params: dict[str, Any]) -> Model:
    try:
        given = validated(_Arguments, {"model": model, "task": task, "seed": seed}, "")
        entry = entry_named(given.model, CATALOG)
        if "random_state" in params:
            raise RefusalError("random_state", "Here this is called seed.")
        table = arrays.numbers(X, "X")
        plain = {name: value.tolist() if hasattr(value, "tolist") else value for name, value in params.items()}
        spec = entry.spec(given.task or _task_for(entry, table.shape[1], y), plain, given.seed)
        columns = arrays.column_names(X)
        points, labels = points_of(spec.task, table, columns, y)
        found = Fit(spec, points, Clock())
    except RefusalError as refusal:
        field = _AS_ARGUMENTS.get(refusal.field, refusal.field.removeprefix("params."))
        raise RefusalError(field, refusal.cause) from None
    return Model(found, found.fitted.last, labels, columns)


def _task_for(entry: Entry, n_columns: int, y: Any) -> Task | None:
    """The task that the shape of the data suggests, if this model can do it."""
    if y is None:
        suggested = ["clustering", "anomaly"]
    elif n_columns == 1 and not any(isinstance(target, str) for target in np.array(y, dtype=object).flat):
        suggested = ["regression"]
    else:
        suggested = ["classification"]
    return next((task for task in entry.variants if task in suggested), None)


def points_of(task: Task, table: NDArray[Any], columns: list[Any] | None, y: Any) -> tuple[Points, NDArray[Any] | None]:
    if not 0 < len(table) <= MAX_POINTS:
        raise RefusalError("X", f"This should have from 1 to {MAX_POINTS:,} rows, and has {len(table):,}.")
    arrays.require_columns(table, 1 if task == "regression" else 2, columns, task.capitalize())
    if task in _SUPERVISED and y is None:
        raise RefusalError("y", f"{task.capitalize()} needs a target for every row.")

    names = columns or ["x", "y"][: table.shape[1]]
    labels = codes = None
    if task == "regression":
        target = arrays.numbers(y, "y")
        _require_one_a_row(target.size, len(table))
        table = np.column_stack([table, target.ravel()])
        names = names + (arrays.column_names(y) or ["y"])
    elif task == "classification":
        labels, codes = arrays.labels(y)
        _require_one_a_row(len(codes), len(table))
    classes = () if labels is None else tuple(map(str, labels))
    axes = (Axis(str(names[0])), Axis(str(names[1])))
    return Points(table, codes, classes, np.zeros(len(table), dtype=bool), axes), labels


def _require_one_a_row(n_targets: int, n_rows: int) -> None:
    if n_targets != n_rows:
        raise RefusalError("y", f"This has {count(n_targets, 'value')}, but X has {count(n_rows, 'row')}.")
