"""Cross-validation: deal the training points into five folds, and score each by a model fitted to the other four."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import N_FOLDS, deal_folds
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.problem import Points, Problem, Task
from boundarylab.catalog.words import count
from boundarylab.core.fit import Fit, OutOfTimeError
from boundarylab.evaluation.metrics import scores
from boundarylab.limits import RefusalError

METRICS: dict[Task, str] = {
    "classification": "accuracy",
    "regression": "r2",
    "clustering": "adjusted_rand_index",
    "anomaly": "outlier_share",
}


@dataclass(frozen=True)
class Validation:
    folds: list[float] | None = None
    """A score for every fold, or None: a mean of only some folds could not be compared with other models'."""
    note: str | None = None

    @property
    def mean(self) -> float | None:
        return float(np.mean(self.folds)) if self.folds else None

    @property
    def spread(self) -> float | None:
        return float(np.std(self.folds)) if self.folds else None


def score_on(fit: Fit, rows: Ints, clock: Clock) -> float | None:
    """The task's one figure for the points at `rows`, or None where it is undefined."""
    if len(rows) == 0:
        return None
    if rows is fit.problem.rows:
        answers = fit.fitted.training_predictions(fit.fitted.last, clock)
    else:
        answers = fit.fitted.predict_many(fit.problem.inputs(fit.points.xy[rows]), fit.fitted.last, clock)
    figures = scores(fit.points, fit.problem, answers, rows) or {}
    figure = figures["outliers"] / len(rows) if "outliers" in figures else figures[METRICS[fit.spec.task]]
    # An R² below this says no more than "hopeless", and its square, in the spread, would overflow.
    return None if figure is None else max(float(figure), -1e100)


def cross_validate(spec: Spec, points: Points, seed: int, clock: Clock) -> Validation:
    problem = points.problem(spec.task)
    if cause := obstacle(problem):
        return Validation(note=cause)
    fold_of = deal_folds(problem.strata, seed)
    found = []
    for fold in range(N_FOLDS):
        try:
            fit = Fit.finished(spec, points, clock, problem.rows[fold_of != fold])
        except OutOfTimeError:
            return Validation(
                note=f"Time ran out after {fold} of {N_FOLDS} folds. Try fewer points or a lighter model."
            )
        except RefusalError as refusal:
            return Validation(note=f"It cannot be fitted with a fold left out. {refusal.cause}")
        score = score_on(fit, problem.rows[fold_of == fold], clock)
        if score is None:
            return Validation(note=undefined_r_squared(problem))
        found.append(score)
    return Validation(found, caution(problem))


def undefined_r_squared(problem: Problem) -> str:
    return f"In one fold every point has the same {problem.axes[1].name}, so R² is undefined."


def obstacle(problem: Problem) -> str | None:
    """Why these points cannot be cross-validated, if they cannot."""
    if problem.task in ("clustering", "anomaly"):
        return "This task has no right answers to hold back, so there is no cross-validation."
    needed = N_FOLDS if problem.classifying else 2 * N_FOLDS  # R² needs two points in a fold.
    if len(problem.X) < needed:
        return f"Cross-validation needs at least {needed} training points, and has {len(problem.X)}."
    if len(problem.classes) == 1:
        return "With one class every model is always right. Add another to cross-validate."
    return None


def caution(problem: Problem) -> str | None:
    sizes = np.bincount(problem.strata)
    if sizes.min() >= N_FOLDS:
        return None
    name = problem.classes[sizes.argmin()]
    size = count(int(sizes.min()), "training point")
    return f"Class {name} has only {size}, too few for each of the {N_FOLDS} folds, so these scores are rough."
