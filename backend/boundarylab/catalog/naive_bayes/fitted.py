"""A fitted naive Bayes classifier."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.logistic import log_softmax
from boundarylab.algorithms.naive_bayes import log_likelihoods, log_products, naive_bayes
from boundarylab.algorithms.planes import winner_and_lead, zeroed
from boundarylab.algorithms.run import Clock, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.naive_bayes.drawing import Drawing
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, listed, number, percent

_MOST_TOLD = 4


class BayesParams(Params):
    var_smoothing: float = setting(
        1e-9, "Smoothing", "Widens every bell: this share of its axis's whole variance is added to its own.",
        place="panel", slider=(1e-9, 10.0), log=True, ge=0, le=1e12,
    )  # fmt: skip


class Product(NamedTuple):
    """Bayes' rule for one class at one place, as it is written."""

    name: str
    prior: str
    on_x: str
    on_y: str
    product: str
    posterior: str


class FittedBayes(Fitted):
    code = (naive_bayes, log_likelihoods, log_products)

    def __init__(self, problem: Problem, params: BayesParams, clock: Clock) -> None:
        self.problem = problem
        self.scaling = Scaling.learn(problem.X, standardize=True)
        self.standard = self.scaling.apply(problem.X)
        self.varying = np.flatnonzero(self.standard.std(axis=0)).tolist()
        """The axes that can tell classes apart. On a constant one, all have the same bell."""
        run = record(naive_bayes(self.standard, problem.y, params.var_smoothing), clock)
        self.history = run.steps
        self.stop = run.stop
        self.n_steps = len(run.steps)
        own = np.array([self.standard[problem.y == label].var(axis=0) for label in range(len(problem.classes))])
        self._smoothed = (run.steps[-1].variances > 1.002 * own).any(axis=1)

    def smoothed(self, label: int | None = None) -> str:
        """What to add to "standard deviation", where smoothing shows in the digits of this class, or of any."""
        return ", widened by smoothing" if self._smoothed[label].any() else ""

    def means(self, step: int) -> Floats:
        """In the data's units, as [class, axis]."""
        return self.scaling.undo(self.history[step].means)

    def deviations(self, step: int) -> Floats:
        deviations: Floats = np.sqrt(self.history[step].variances) * self.scaling.spread
        return deviations

    def bell_in_words(self, label: int, axis: int) -> str:
        """Of a class that has its own bells."""
        mean = zeroed(self.means(self.last)[label, axis], 1e-12 * self.scaling.spread[axis])
        spread = self.problem.distance(axis, self.deviations(self.last)[label, axis])
        return f"{self.problem.coordinate(axis, mean)} ± {spread}"

    @cached_property
    def correlations(self) -> Floats:
        """Of x and y within each class, which the model takes to be 0."""
        found = np.zeros(len(self.problem.classes))
        for label in range(len(found)):
            members = self.standard[self.problem.y == label]
            x, y = Scaling.learn(members, standardize=True).apply(members).T
            found[label] = zeroed(float(x @ y) / len(x), 1e-12)
        return found.clip(-1, 1)

    def steps(self) -> list[Json]:
        classes = self.problem.classes
        shares = [f"{name} {percent(prior)}" for name, prior in zip(classes, self.history[0].priors, strict=True)]
        priors = f"A class's prior is its share of the points: {listed(shares)}. So far, place counts for nothing."
        records: list[Json] = [{"title": "Priors", "caption": priors}]
        sizes = np.bincount(self.problem.y).tolist()
        for label in range(self.last):
            x, y = (f"{axis.name} = {self.bell_in_words(label, i)}" for i, axis in enumerate(self.problem.axes))
            members = f"the {count(sizes[label], 'point')} of class {classes[label]}"
            caption = (
                f"The mean ± standard deviation of {members} give its two bells{self.smoothed(label)}: {x} and {y}."
            )
            records.append({"title": "Bells", "caption": caption})
        return records

    def _scores(self, X: Floats, step: int) -> Floats:
        """As [class, place]."""
        x, y = self.scaling.apply(X).T
        return log_products(self.history[step], x, y)

    def _pixel_scores(self, view: View, step: int) -> Floats:
        """As [class, row, column]."""
        x, y = self.scaling.apply(np.column_stack([view.xs, view.ys])).T
        return log_products(self.history[step], x[None, :], y[:, None])

    def predict(self, X: Floats, step: int) -> Answers:
        return winner_and_lead(self._scores(X, step))[0]

    def grid(self, view: View, step: int) -> Answers:
        return winner_and_lead(self._pixel_scores(view, step))[0]

    def probability(self, X: Floats, step: int) -> Floats | None:
        return np.exp(log_softmax(self._scores(X, step))[1]) if len(self.problem.classes) == 2 else None

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        first, second = self._pixel_scores(view, step)
        probability: Floats = (1 + np.tanh((second - first) / 2)) / 2
        return probability

    def drawing(self, look: Look) -> Drawing:
        return Drawing(look.view, self.means(look.step), self.deviations(look.step), self.varying, n_fitted=look.step)

    def regions(self, look: Look) -> list[Mark]:
        winner, lead = winner_and_lead(self._pixel_scores(look.view, look.step))
        # Between the two strongest classes, tanh(lead / 2) is the difference of their probabilities.
        return regions(look.view, winner, lead, np.tanh(lead / 2))

    def picture(self, look: Look) -> list[Mark]:
        if not look.stepping:
            return self.regions(look)
        drawing = self.drawing(look)
        return [*self.regions(look), *drawing.ellipses(), *drawing.bells(look.probe)]

    def summary(self, step: int) -> Json:
        return {
            "priors": self.history[step].priors.tolist(),
            "means": self.means(step).tolist(),
            "variances": np.square(self.deviations(step)).tolist(),
            "largest_correlation": float(np.abs(self.correlations).max()),
        }

    def size(self, step: int) -> str:
        return f"{count(len(self.problem.classes), 'prior')}, {count(2 * step, 'bell')}"

    def log_densities(self, axis: int, values: Floats, step: int) -> Floats:
        """The logarithms of the bells' heights in the data's units, as [class, value]."""
        spread = self.scaling.spread[axis]
        standard = (values - self.scaling.centre[axis]) / spread
        return log_likelihoods(self.history[step], axis, standard) - math.log(spread)

    def products(self, place: Floats, step: int) -> tuple[list[Product], list[int]]:
        """One for each class, and the classes from the most probable down."""
        factors = np.zeros((len(self.problem.classes), 3))
        factors[:, 0] = np.log(self.history[step].priors)
        for axis in self.varying:
            factors[:, 1 + axis] = self.log_densities(axis, place[axis : axis + 1], step)[:, 0]
        scores = self._scores(place[None], step)[:, 0]
        products = [
            Product(name, _exp(prior), _exp(on_x), _exp(on_y), _exp(prior + on_x + on_y), _share(posterior))
            for name, (prior, on_x, on_y), posterior in zip(
                self.problem.classes, factors.tolist(), np.exp(log_softmax(scores)).tolist(), strict=True
            )
        ]
        return products, np.argsort(-scores, kind="stable").tolist()

    def reasons(self, place: Floats, step: int) -> list[str]:
        products, ranked = self.products(place, step)
        x, y = (axis.name for axis in self.problem.axes)
        told = [products[label] for label in ranked[:_MOST_TOLD]]
        return [
            f"Multiply each class's prior by the heights of its bells at this {x} and this {y}.",
            *(f"{p.name}: {p.prior} × {p.on_x} × {p.on_y} = {p.product}, or {p.posterior} of the total." for p in told),
        ]

    def why(self, place: Floats, look: Look) -> Reasons:
        drawing = self.drawing(look)
        bells = [] if look.stepping else drawing.bells(place)  # A step's own picture has them.
        return Reasons(self.reasons(place, look.step), [drawing.guides(place), *bells])


def _share(posterior: float) -> str:
    """No class is ever ruled out, and most posteriors lie far nearer to 0 or 1 than one decimal can tell."""
    if posterior < 0.0005:
        return "< 0.1%"
    return "> 99.9%" if posterior >= 0.9995 else percent(posterior)


def _exp(logarithm: float) -> str:
    """In words where no float can hold it."""
    if abs(logarithm) < math.log(1e300):
        return number(math.exp(logarithm))
    return "almost 0" if logarithm < 0 else "over 1e300"
