"""The learning curve: training and cross-validated scores as a model is given more and more points."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import N_FOLDS, deal_folds
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.problem import Points, Problem
from boundarylab.catalog.words import count
from boundarylab.core.fit import Fit, OutOfTimeError
from boundarylab.evaluation.validation import Validation, caution, obstacle, score_on, undefined_r_squared
from boundarylab.limits import RefusalError

N_SIZES = 8
_FEWEST = 4


def sizes_for(problem: Problem) -> list[int]:
    """Up to all that a fold leaves to train on. They crowd at the low end, where the scores change fastest."""
    if cause := obstacle(problem):
        raise RefusalError("points" if problem.task in ("classification", "regression") else "panel.task", cause)
    most = len(problem.X) - math.ceil(len(problem.X) / N_FOLDS)
    fewest = min(max(_FEWEST, 2 * len(problem.classes), round(most / 25)), most)
    return sorted({round(root**2) for root in np.linspace(fewest**0.5, most**0.5, N_SIZES).tolist()})


def joining_order(strata: Ints, seed: int) -> Ints:
    """A random order that starts with a point of each class, and from there on keeps the classes in proportion."""
    shuffled = np.random.default_rng(subkey(seed, 5)).permutation(len(strata))
    turn = np.empty(len(strata))
    for group in np.unique(strata):
        members = strata[shuffled] == group
        turn[members] = np.arange(members.sum()) / members.sum()
    return shuffled[np.argsort(turn, kind="stable")]


def trainings(problem: Problem, size: int | None, seed: int) -> list[tuple[Ints, Ints]]:
    """For each fold, the rows to train on and the rows to score. A larger size keeps the rows of a smaller."""
    fold_of = deal_folds(problem.strata, seed)
    splits = []
    for fold in range(N_FOLDS):
        others = np.flatnonzero(fold_of != fold)
        chosen = others[joining_order(problem.strata[others], seed)[:size]]
        splits.append((problem.rows[np.sort(chosen)], problem.rows[fold_of == fold]))
    return splits


def scores_at(spec: Spec, points: Points, size: int | None, seed: int, clock: Clock) -> tuple[float | None, Validation]:
    """The mean training score and the folds' scores, from `size` points of the other folds, or from all of them."""
    problem = points.problem(spec.task)
    learnt_from = count(size, "point") if size else "a fold left out"
    train = []
    folds = []
    for rows, held in trainings(problem, size, seed):
        try:
            fit = Fit.finished(spec, points, clock, rows)
        except OutOfTimeError:
            return None, Validation(note=f"With {learnt_from}, time ran out. Try fewer points or a lighter model.")
        except RefusalError as refusal:
            return None, Validation(note=f"It cannot be fitted with {learnt_from}. {refusal.cause}")
        train.append(score_on(fit, fit.problem.rows, clock))
        folds.append(score_on(fit, held, clock))
    mean_train = None if None in train else float(np.mean(np.array(train)))
    if None in folds:
        return mean_train, Validation(note=undefined_r_squared(problem))
    return mean_train, Validation(np.array(folds).tolist(), caution(problem))
