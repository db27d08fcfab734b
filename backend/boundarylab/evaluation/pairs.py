"""Which two columns? Each choice of axes is scored by cross-validating nearest neighbours on it.

That model assumes no shape of boundary or curve, and has nothing to fit, so hundreds of pairs can be tried.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.knn.neighbours import k_nearest
from boundarylab.algorithms.planes import with_two_columns
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import N_FOLDS, deal_folds, fair_sample
from boundarylab.algorithms.scaling import Scaling, without_rounding_noise
from boundarylab.evaluation.metrics import r_squared
from boundarylab.limits import RefusalError

NEIGHBOURS = 5
MOST_COLUMNS = 30
MOST_ROWS = 2000
_MOST_DISTANCES = 70_000_000  # For all choices together: 400 rows for the 435 pairs of 30 columns.
_SMALLEST_SPREAD = 1e-100  # Dividing by less could overflow a squared distance.


@dataclass(frozen=True)
class Scored:
    columns: tuple[int, ...]
    score: float | None
    """The mean over the folds, of accuracy or of R². None if it cannot be cross-validated."""
    rows: int
    """How many rows have all that it needs."""
    few: bool
    """Whether those are under half of the rows, so that its score says little about the table."""


@dataclass(frozen=True)
class Ranking:
    ranked: list[Scored]
    left_out: list[int]
    """The columns past the best `MOST_COLUMNS`."""
    most_rows: int
    """A choice with more rows was scored on a random sample of this many."""


def rank_pairs(X: Floats, classes: Floats, clock: Clock) -> Ranking:
    """The pairs of X's columns, by how well they tell the classes apart. NaN is a missing value."""
    columns = list(range(X.shape[1]))
    if len(columns) > MOST_COLUMNS:
        alone = _rank(X, classes, [(column,) for column in columns], True, clock)
        columns = [scored.columns[0] for scored in alone]
    pairs: list[tuple[int, ...]] = list(combinations(sorted(columns[:MOST_COLUMNS]), 2))
    return Ranking(_rank(X, classes, pairs, True, clock), sorted(columns[MOST_COLUMNS:]), _rows_for(len(pairs)))


def rank_inputs(X: Floats, target: Floats, clock: Clock) -> Ranking:
    """X's columns, by how well each predicts the target."""
    alone: list[tuple[int, ...]] = [(column,) for column in range(X.shape[1])]
    return Ranking(_rank(X, target, alone, False, clock), [], _rows_for(len(alone)))


def _rows_for(choices: int) -> int:
    return min(MOST_ROWS, 100 * int(math.sqrt(_MOST_DISTANCES / max(choices, 1)) / 100))


def _rank(X: Floats, y: Floats, choices: list[tuple[int, ...]], classifying: bool, clock: Clock) -> list[Scored]:
    """The best first. Those with few rows come after the others, and those with no score last."""
    answered = ~np.isnan(y)
    known = ~np.isnan(X.T) & answered
    found = []
    for columns in choices:
        clock.checkpoint()
        if clock.expired():
            raise RefusalError(
                "columns", "Time ran out before every pair was scored. Try again, or with fewer columns."
            )
        rows = np.flatnonzero(known[list(columns)].all(axis=0))
        sample = rows[fair_sample(len(rows), _rows_for(len(choices)))]
        score = _cross_validated(X[sample[:, None], list(columns)], y[sample], classifying)
        found.append(Scored(columns, score, len(rows), bool(2 * len(rows) < answered.sum())))
    return sorted(found, key=lambda one: (one.score is None, one.few, -(one.score or 0)))


def _cross_validated(X: Floats, y: Floats, classifying: bool) -> float | None:
    """With the folds of the scoreboard, each standardised by the other four."""
    strata: Ints = np.unique(y, return_inverse=True)[1] if classifying else np.zeros(len(y), dtype=np.int64)
    if len(y) < (N_FOLDS if classifying else 2 * N_FOLDS) or (classifying and not strata.any()):
        return None
    places = with_two_columns(without_rounding_noise(X))
    answers = np.eye(strata.max() + 1)[strata] if classifying else y.reshape(-1, 1)
    fold_of = deal_folds(strata, 0)
    scores = []
    for fold in range(N_FOLDS):
        held = fold_of == fold
        learnt = places[~held]
        k = min(NEIGHBOURS, len(learnt))
        scale = 1 / np.maximum(Scaling.learn(learnt, standardize=True).spread, _SMALLEST_SPREAD)
        means = k_nearest(learnt, answers[~held], k, scale, places[held]) / k
        if classifying:
            scores.append(float(np.mean(means.round(12).argmax(axis=1) == strata[held])))
        elif (score := r_squared(y[held], means[:, 0])) is None:
            return None
        else:
            scores.append(max(score, -1e100))
    return round(float(np.mean(scores)), 12)  # Equal scores stay equal, in whatever order they were added.
