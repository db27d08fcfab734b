"""Comparing clusterings at the training points alone, since a transductive model has no answer anywhere else."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import UNASSIGNED, Fitted
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, percent
from boundarylab.evaluation.agreement import n_agreeing, pair_off, renumbered

_MOST_RINGS = 3000
_OFTEN = 0.2


class Finding(NamedTuple):
    marks: list[Mark]
    share: float | None
    text: str


def disagreement_at_points(models: Sequence[Fitted], view: View, clock: Clock) -> Finding:
    """The share is of the training points."""
    problem = models[0].problem
    clusterings = _paired_off([model.training_predictions(model.last, clock) for model in models])
    dissent = len(models) - n_agreeing(clusterings).max(axis=0)
    disputed = np.flatnonzero(dissent)
    text = (
        f"The {len(models)} models differ at {len(disputed):,} of {count(len(problem.X), 'training point')}. "
        "Not every model has a rule for new places, so only the training points are compared."
    )
    rings = _rings(view, problem.X[disputed], dissent[disputed] / (len(models) - 1))
    return Finding([rings], len(disputed) / len(problem.X), text)


def variation_at_points(problem: Problem, answers: Sequence[Ints], view: View) -> Finding:
    """How often two fits differ at a point that both drew. Each fit's answers are UNASSIGNED at the others."""
    if len(answers) < 2:
        return Finding([], None, "It takes two resamples to see how much the answers vary.")
    drawn = np.array(answers) != UNASSIGNED
    n_drawn = drawn.sum(axis=0)
    pairs = n_drawn * (n_drawn - 1)
    if not pairs.any():
        return Finding([], None, "No two of these resamples share a point.")
    differing = ((n_drawn - n_agreeing(_paired_off(answers))) * drawn).sum(axis=0)
    share = float(differing.sum() / pairs.sum())
    at_each = differing / np.maximum(pairs, 1)
    often = at_each >= _OFTEN
    text = (
        f"Over {len(answers)} resamples, two fits differ at {percent(share)} of the points that both drew. With no "
        f"rule for new places there is no boundary: at a ring, they differ at least {percent(_OFTEN)} of the time."
    )
    return Finding([_rings(view, problem.X[often], at_each[often])], share, text)


def _paired_off(clusterings: Sequence[Ints]) -> list[Ints]:
    return [renumbered(own, pair_off(own, clusterings[0])) for own in clusterings]


def _rings(view: View, places: Floats, size: Floats) -> Mark:
    shown = fair_sample(len(places), _MOST_RINGS)
    return marks.rings(view, places[shown], "accent", size[shown])
