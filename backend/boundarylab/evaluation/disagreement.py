"""A map of where several models, fitted to the same points, answer differently."""

import math
from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.run import Clock
from boundarylab.boundaries import marks
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.words import count, number, percent
from boundarylab.core.fit import OutOfTimeError
from boundarylab.evaluation.agreement import n_agreeing, pair_off, renumbered
from boundarylab.evaluation.at_points import Finding, disagreement_at_points
from boundarylab.evaluation.stability import faint_outline

_STRIPES = 110  # Across the view, from corner to corner.


def disagreement(models: Sequence[Fitted], view: View, clock: Clock) -> Finding:
    """The share is of the view's area, where every model has an answer all over it."""
    if any(model.transductive for model in models):
        return disagreement_at_points(models, view, clock)
    if models[0].problem.task == "regression":
        return _band(models, view, clock)
    problem = models[0].problem
    grids, at_points = _answers(models, view, clock)
    dissent = len(models) - n_agreeing(grids).max(axis=0)
    differ = dissent > 0
    # The largest camp cannot be smaller than an even share of the models.
    most_dissent = len(models) - math.ceil(len(models) / max(len(problem.classes), 2))
    color = np.where(differ, marks.NEUTRAL, grids[0] if problem.classifying else marks.CLEAR)
    outline = smooth_borders(view, differ.astype(np.int64), np.ones(differ.shape))

    share = float(differ.mean())
    n_disputed = int((n_agreeing(at_points)[0] < len(models)).sum())
    where = f"on {percent(share)} of this view" if share else "nowhere in this view"
    text = (
        f"The {len(models)} models differ {where}, and at {n_disputed:,} of {count(len(problem.X), 'training point')}."
    )
    shade = np.where(differ, dissent / most_dissent, 0.5)
    picture = [
        marks.raster(color, shade),
        marks.lines(view, _hatching(view, differ), "split"),
        marks.lines(view, outline, "link"),
    ]
    if not problem.classifying:  # With no classes to colour, models that agree would leave the map blank.
        picture += [mark | {"style": "boundary"} for model in models for mark in faint_outline(model, view, clock)]
    return Finding(picture, share, text)


def _hatching(view: View, where: Bools) -> Floats:
    """Diagonal strokes over these pixels, so that telling them from the rest takes no eye for colour."""
    size = len(where)
    places = view.pixels().reshape(size, size, 2)
    strokes = [np.empty((0, 2))]
    for offset in range(1 - size, size, max(2 * size // _STRIPES, 2)):
        along = places.diagonal(offset).T
        edges = np.flatnonzero(np.diff(where.diagonal(offset), prepend=False, append=False))
        starts, ends = along[edges[::2]], along[edges[1::2] - 1]
        strokes.append(np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2))
    return np.concatenate(strokes)


def _answers(models: Sequence[Fitted], view: View, clock: Clock) -> tuple[list[Ints], list[Ints]]:
    """Each model's answers on the pixels and at the training points."""
    grids: list[Ints] = []
    at_points: list[Ints] = []
    for model in models:
        if clock.expired():
            raise OutOfTimeError
        own = model.training_predictions(model.last, clock)
        grid = model.grid_in_time(view, model.last, clock)
        if model.problem.task == "clustering" and at_points:
            partners = pair_off(own, at_points[0])
            grid = renumbered(grid, partners)
            own = renumbered(own, partners)
        grids.append(grid)
        at_points.append(own)
    return grids, at_points


def _band(models: Sequence[Fitted], view: View, clock: Clock) -> Finding:
    places = view.along_x()
    x = places[:, 0]
    curves = np.array([model.predict_many(places, model.last, clock) for model in models])
    low, high = curves.min(axis=0), curves.max(axis=0)
    outline = np.column_stack([np.append(x, x[::-1]), np.append(low, high[::-1])])
    drawn = [marks.lines(view, np.column_stack([x, y]), "fit", index) for index, y in enumerate(curves)]
    picture = [marks.area(view, outline), *drawn, marks.centres(view, _tags(x, curves, view), np.arange(len(curves)))]

    share = float(np.mean(np.clip(high, *view.y) - np.clip(low, *view.y)) / (view.y[1] - view.y[0]))
    gap = high - low
    problem = models[0].problem
    if not gap.any():
        return Finding(picture, 0.0, f"The {len(models)} curves differ nowhere in this view.")
    widest = f"{problem.axes[0].name} = {problem.coordinate(0, x[gap.argmax()])}"
    text = (
        f"The band between the {len(models)} curves is {number(gap.mean())} high on average, "
        f"and {number(gap.max())} at its widest, at {widest}."
    )
    return Finding(picture, share, text)


def _tags(x: Floats, curves: Floats, view: View) -> Floats:
    """Where to number each curve: in a stretch of its own, at the place in view that is clearest of the others."""
    margin = len(x) // 20
    tags = []
    for index, stretch in enumerate(np.array_split(np.arange(margin, len(x) - margin), len(curves))):
        middle = stretch[len(stretch) // 6 : len(stretch) - len(stretch) // 6] if len(stretch) else np.array([0])
        own = curves[index, middle]
        clearance = np.abs(np.delete(curves, index, axis=0)[:, middle] - own).min(axis=0)
        best = np.where((view.y[0] < own) & (own < view.y[1]), clearance, -1).argmax()
        tags.append((x[middle[best]], own[best]))
    return np.array(tags)
