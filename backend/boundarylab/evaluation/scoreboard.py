"""A row of the scoreboard, and the verdict over several rows."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.model import Fitted, Json
from boundarylab.catalog.problem import Points, Task
from boundarylab.catalog.words import percent, two_decimals
from boundarylab.core import processor
from boundarylab.core.fit import Fit, OutOfTimeError
from boundarylab.evaluation.validation import METRICS, cross_validate, score_on
from boundarylab.limits import ModelError

Result = TypeVar("Result")

TOO_SLOW = "Time ran out before the model was fitted, so it has no score. Try fewer points or a lighter model."
_LONG_ENOUGH = 0.02  # Seconds. Some systems count processor time in ticks of 16 ms.
_FIGURES = ("train", "test", "folds", "mean", "spread", "size", "fit_seconds", "predict_seconds")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result, and the seconds of processor time that it takes. Waiting for a turn takes none."""
    start = processor.seconds()
    repeats = 0
    while True:
        result = work()
        repeats += 1
        if (spent := processor.seconds() - start) >= _LONG_ENOUGH:
            return result, spent / repeats


def score_row(spec: Spec, points: Points, seed: int, clock: Clock) -> Json:
    row: Json = {"metric": METRICS[spec.task]} | dict.fromkeys(_FIGURES)
    try:
        fit, row["fit_seconds"] = timed(lambda: Fit.finished(spec, points, clock))
    except ModelError:
        raise  # It says more than that time ran out.
    except OutOfTimeError:
        return row | {"note": TOO_SLOW}
    fitted = fit.fitted
    if not fitted.transductive:
        everywhere = fit.problem.inputs(points.xy)
        row["predict_seconds"] = timed(lambda: fitted.predict_many(everywhere, fitted.last, clock))[1]
    row["size"] = fitted.size(fitted.last)
    row["train"] = score_on(fit, fit.problem.rows, clock)
    row["test"] = score_on(fit, np.flatnonzero(points.test), clock)
    validation = cross_validate(spec, points, seed, clock)
    notes = [None if fitted.stop.converged else fitted.stop.reason, _why_blank(row, fitted, points), validation.note]
    note = " ".join(filter(None, notes)) or None
    return row | {"folds": validation.folds, "mean": validation.mean, "spread": validation.spread, "note": note}


def _why_blank(row: Json, fitted: Fitted, points: Points) -> str | None:
    if fitted.problem.task == "clustering" and row["train"] is None:
        return "Clusters are scored against the points' classes, and that takes at least two."
    if not points.test.any():
        return "There are no test points, so there is no test score."
    if fitted.transductive:
        return "It has no rule for new places, so it has no test score."
    if row["train"] is None or row["test"] is None:
        return f"The {'training' if row['train'] is None else 'test'} points vary too little to be scored."
    return None


def verdict(task: Task, names: Sequence[str], folds: Sequence[Sequence[float] | None]) -> tuple[int | None, str]:
    """The row with the best cross-validated mean, if it leads the next by more than the spread of either."""
    if task in ("clustering", "anomaly"):
        return None, "This task has no right answers to hold back, so no score can name a winner."
    scored = {row: (float(np.mean(found)), float(np.std(found))) for row, found in enumerate(folds) if found}
    if len(scored) < 2:
        return None, "A verdict needs at least two models with cross-validated scores."
    best, second = sorted(scored, key=lambda row: -scored[row][0])[:2]
    gap = scored[best][0] - scored[second][0]
    spread = max(scored[best][1], scored[second][1])

    told = percent if task == "classification" else two_decimals
    first, other = (f"{names[row]} ({told(scored[row][0])})" for row in (best, second))
    wobble = f"the spread between folds (±{told(spread)})"
    missing = len(folds) - len(scored)
    left_out = f" {missing} of the {len(folds)} models had no score to compare." if missing else ""
    if gap > spread + 1e-12:  # Equal scores, added in another order, may differ in the last digit.
        return best, f"{first} wins: it leads {other} by more than {wobble}.{left_out}"
    return None, (
        f"No clear winner: the gap between {first} and {other} is within {wobble}. "
        f"Prefer the one that is easier to explain or cheaper to run.{left_out}"
    )
