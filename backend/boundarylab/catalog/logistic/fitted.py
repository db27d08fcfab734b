"""A fitted logistic regression, and its probabilities."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.logistic import l2_penalty, log_softmax, logistic_regression
from boundarylab.algorithms.planes import winner_and_lead, with_ones
from boundarylab.algorithms.run import Clock, record
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.catalog.planes import FittedPlanes
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import number, percent

_MOST_CHARTED = 300


class LogisticParams(Params):
    C: float = setting(
        1.0, "C", "The inverse of the regularisation's strength. A small C keeps the weights small, and stays unsure.",
        place="panel", slider=(0.001, 1000.0), log=True, ge=1e-12, le=1e12,
    )  # fmt: skip
    standardize: bool = standardize_setting()


class FittedLogistic(FittedPlanes):
    code = (logistic_regression,)

    def __init__(self, problem: Problem, params: LogisticParams, clock: Clock) -> None:
        super().__init__(problem)
        penalty = l2_penalty(params.C, len(problem.classes), np.ones(2) if params.standardize else self.scaling.spread)
        run = record(logistic_regression(with_ones(self.scaling.apply(problem.X)), problem.y, penalty), clock)
        self.history = run.steps
        self.stop = run.stop
        self.n_steps = len(run.steps)

    def weights(self, step: int) -> Floats:
        return self.history[step].weights

    def probability(self, X: Floats, step: int) -> Floats:
        return _sigmoid_of_lead(self.scores(X, step))

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return _sigmoid_of_lead(self.pixel_scores(view, step))

    def steps(self) -> list[Json]:
        records: list[Json] = []
        for i, step in enumerate(self.history):
            if i == 0:
                title = "Start"
                caption = f"Every weight is 0, so all classes are equally likely: log loss {number(step.log_loss)}."
            else:
                title = "Newton step"
                change = f"by {number(self.history[i - 1].objective - step.objective)} to {number(step.objective)}"
                caption = f"Go to where gradient and Hessian put the minimum. Loss plus penalty falls {change}."
            records.append({"title": title, "caption": caption, "log_loss": step.log_loss, "objective": step.objective})
        return records

    def picture(self, look: Look) -> list[Mark]:
        winner, lead = winner_and_lead(self.pixel_scores(look.view, look.step))
        # Between the two strongest classes, tanh(lead / 2) is the difference of their probabilities.
        return regions(look.view, winner, lead, np.tanh(lead / 2))

    def summary(self, step: int) -> Json:
        return super().summary(step) | {"log_loss": self.history[step].log_loss}

    def why(self, place: Floats, look: Look) -> Reasons:
        classes = self.problem.classes
        scores = self.told_scores(place, look.step)
        p = np.exp(log_softmax(self.scores(place[None], look.step)[:, 0]))
        if self.binary:
            chances = f"The sigmoid gives {classes[1]} the probability {percent(p[1])}"
            return Reasons(
                [f"z = w·x + b = {number(scores[0])}.", f"{chances}, which leaves {percent(p[0])} for {classes[0]}."]
            )
        lines = [f"{classes[k]} scores {number(scores[k])}: probability {percent(p[k])}." for k in np.argsort(-p)]
        return Reasons([*lines, "The softmax gives each class its share of exp(score). The most probable wins."])


def _sigmoid_of_lead(scores: Floats) -> Floats:
    """1 / (1 + exp(−z)), where z is the second class's score less the first's, in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, scores[0] - scores[1])))


def explain_probabilities(fitted: FittedLogistic, look: Look) -> Explanation:
    highest = np.exp(log_softmax(fitted.pixel_scores(look.view, look.step)).max(axis=0))
    softmax = blocks.formula("P(class k) = exp(zₖ) / Σⱼ exp(zⱼ),   where  zₖ = wₖ·x + bₖ")
    told = [
        blocks.text("The further from a boundary, the surer the model. The extra lines mark 75% and 95%.", lead=True),
        *(_sigmoid(fitted, look) if fitted.binary else [softmax]),
        fitted.weights_table(look.step),
        blocks.text("Lower C, and the weights shrink and the lines move apart."),
    ]
    levels = marks.lines(look.view, Contours.of_pixels(look.view, highest).lines(0.75, 0.95), "margin")
    return Explanation(told, [*fitted.picture(look), levels])


def _sigmoid(fitted: FittedLogistic, look: Look) -> list[Block]:
    """The curve, with each training point at its z and its class, and the place that is asked about."""
    positive = fitted.problem.classes[1]
    shown = fair_sample(len(fitted.problem.X), _MOST_CHARTED)
    z = np.diff(fitted.scores(fitted.problem.X[shown], look.step), axis=0)[0]
    y = fitted.problem.y[shown]
    asked = [] if look.probe is None else fitted.told_scores(look.probe, look.step)
    along = np.union1d(np.linspace(-6, 6, 97), [z.min(), z.max(), *asked])
    curves = [
        blocks.series(name, z[y == label], y[y == label], "points", color=label)
        for label, name in enumerate(fitted.problem.classes)
    ]
    curves.append(blocks.series("Sigmoid σ(z)", along, (1 + np.tanh(along / 2)) / 2))
    return [
        blocks.formula(f"P({positive}) = σ(z) = 1 / (1 + exp(−z)),   where  z = w·x + b"),
        blocks.chart("z = w·x + b", f"P({positive})", curves, current=asked[0] if asked else None),
    ]
