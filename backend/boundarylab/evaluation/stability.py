"""Variance made visible: fit one model to many bootstrap resamples, and see how much its answers move."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.chance import bootstrap, subkey
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import pixel_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog.entry import Spec
from boundarylab.catalog.model import Answers, Fitted, Look
from boundarylab.catalog.problem import Points, Problem
from boundarylab.catalog.words import number, percent
from boundarylab.core.fit import Fit
from boundarylab.evaluation.agreement import n_agreeing, pair_off, renumbered
from boundarylab.evaluation.at_points import Finding, variation_at_points

N_RESAMPLES = 30
_N_PLACES = 2000
_SCATTER = 0.2  # In standard deviations of each axis.
_LONGEST_PATH = 12_000  # Numbers. Thirty outlines longer than this would be megabytes of solid ink.
_COARSE = 96


@dataclass(frozen=True)
class Refit:
    """What is kept of the fit to one resample."""

    outline: list[Mark]
    answers: Answers
    """At the places around the data; or of a model with no rule for new places, at the training points."""
    transductive: bool = False

    @property
    def nbytes(self) -> int:
        return self.answers.nbytes + sum(int(mark["path"].nbytes) for mark in self.outline)


def resample(problem: Problem, seed: int, index: int) -> Ints:
    """As many rows as there are training points, drawn from them with replacement."""
    drawn = bootstrap(len(problem.rows), len(problem.rows), subkey(subkey(seed, 3), index))
    return np.repeat(problem.rows, drawn.astype(np.int64))


def inputs_around(problem: Problem, seed: int) -> Floats:
    """Training points, nudged at random. They stand for new data, and keep the figure the same under any zoom."""
    rng = np.random.default_rng(subkey(seed, 4))
    spread = Scaling.learn(problem.X, standardize=True).spread * (np.ptp(problem.X, axis=0) > 0)
    places: Floats = problem.X[rng.integers(len(problem.X), size=_N_PLACES)]
    places += rng.normal(size=places.shape) * _SCATTER * spread
    return places


def refit(spec: Spec, points: Points, view: View, seed: int, index: int, clock: Clock) -> Refit:
    """The fit to one resample, which may be refused where the points are not, as when too few are distinct."""
    problem = points.problem(spec.task)
    fitted = Fit.finished(spec, points, clock, resample(problem, seed, index)).fitted
    if fitted.transductive:
        return Refit([], fitted.predict_many(problem.X, fitted.last, clock), transductive=True)
    answers = fitted.predict_many(inputs_around(problem, seed), fitted.last, clock)
    if problem.classifying:  # A resample may miss a class, and then numbers the others differently.
        answers = np.array([problem.classes.index(name) for name in fitted.problem.classes])[answers]
    return Refit(faint_outline(fitted, view, clock), answers)


def faint_outline(fitted: Fitted, view: View, clock: Clock) -> list[Mark]:
    """The boundary or curve from the model's own picture, which is exact; failing that, one from its answers."""
    picture = fitted.picture(Look(view, fitted.last, clock=clock))
    style = "fit" if fitted.problem.task == "regression" else "boundary"
    own = [mark for mark in picture if mark.get("style") == style]
    if own and sum(len(mark["path"]) for mark in own) <= _LONGEST_PATH:
        return [mark | {"style": "faint", "color": None} for mark in own]
    if fitted.problem.task == "regression":
        places = view.along_x()
        return [marks.lines(view, np.column_stack([places[:, 0], fitted.predict(places, fitted.last)]), "faint")]
    coarse = view.at(min(view.resolution, _COARSE))
    return [marks.lines(view, pixel_borders(coarse, fitted.grid_in_time(coarse, fitted.last, clock)), "faint")]


def variation(problem: Problem, refits: Sequence[Refit], view: View) -> Finding:
    """The fits laid over each other, and how much they vary."""
    answers = [each.answers for each in refits]
    if any(each.transductive for each in refits):
        return variation_at_points(problem, answers, view)
    return Finding([mark for each in refits for mark in each.outline], *_variation_around(problem, answers))


def _variation_around(problem: Problem, answers: list[Answers]) -> tuple[float | None, str]:
    """How often two fits answer differently around the data; in regression, the standard deviation of an answer."""
    n = len(answers)
    if n < 2:
        return None, "It takes two resamples to see how much the answers vary."
    if problem.task == "regression":
        deviation = float(np.sqrt(np.var(np.array(answers) - answers[0], axis=0, ddof=1).mean()))
        told = f"Over {n} resamples, a prediction around the data typically moves by ±{number(deviation)}."
        return deviation, told
    if problem.task == "clustering":
        answers = [renumbered(own, pair_off(own, answers[0])) for own in answers]
    differing = float((n - n_agreeing(answers)).mean() / (n - 1))
    return differing, f"Over {n} resamples, two fits differ at {percent(differing)} of the places around the data."
