"""Logistic regression's catalog entry."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.logistic import log_probabilities, newton
from boundarylab.algorithms.run import Clock, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions, winner_and_lead
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Variant
from boundarylab.catalog.model import Explanation, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.catalog.planes import FittedPlanes
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call, keyword
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import number, percent


class LogisticParams(Params):
    C: float = setting(
        1.0, "C", "How much the training points count against keeping the weights small. A small C stays unsure.",
        place="panel", slider=(0.001, 1000.0), log=True, ge=1e-12, le=1e12,
    )  # fmt: skip
    standardize: bool = standardize_setting()


class FittedLogistic(FittedPlanes):
    def __init__(self, problem: Problem, params: LogisticParams, clock: Clock) -> None:
        super().__init__(problem)
        units = np.ones(2) if params.standardize else self.scaling.spread
        run = record(
            newton(self.scaling.apply(problem.xy), problem.labels, len(problem.classes), params.C, units), clock
        )
        self.history, self.stop, self.n_steps = run.steps, run.stop, len(run.steps)

    def weights(self, step: int) -> Floats:
        return self.history[step].weights

    def steps(self) -> list[Json]:
        records: list[Json] = []
        for i, step in enumerate(self.history):
            if i == 0:
                title = "Start"
                caption = f"Every weight is 0, so all classes are equally likely: log loss {number(step.log_loss)}."
            else:
                title = "Newton step"
                change = f"by {number(self.history[i - 1].objective - step.objective)} to {number(step.objective)}"
                caption = f"Jump to where slope and curvature put the lowest point. Loss plus penalty falls {change}."
            records.append({"title": title, "caption": caption, "log_loss": step.log_loss, "objective": step.objective})
        return records

    def picture(self, look: Look) -> list[Mark]:
        winner, lead = winner_and_lead(self.pixel_scores(look.view, look.step))
        # Between the two strongest classes, tanh(lead / 2) is the difference of their probabilities.
        return regions(look.view, winner, lead, np.tanh(lead / 2))

    def summary(self, step: int) -> Json:
        return super().summary(step) | {"log_loss": self.history[step].log_loss}

    def why(self, place: Floats, look: Look) -> Reasons:
        scores = self.scores(place[None], look.step)[:, 0]
        chances = np.exp(log_probabilities(scores))
        lines = [
            f"{self.problem.classes[k]} scores {number(scores[k])}: probability {percent(chances[k])}."
            for k in np.argsort(-scores, kind="stable")
        ]
        return Reasons([*lines, "A class's probability is its share of exp(score). The most probable wins."])


def explain_probabilities(fitted: FittedLogistic, look: Look) -> Explanation:
    sureness = np.exp(log_probabilities(fitted.pixel_scores(look.view, look.step)).max(axis=0))
    told = [
        blocks.text("The further from a border, the surer the model. The extra lines mark 75% and 95%.", lead=True),
        fitted.weights_table(look.step),
        blocks.text("A class's probability is its share of exp(score). Lower C, and the lines move apart."),
    ]
    levels = marks.lines(look.view, Contours.of_pixels(look.view, sureness).lines(0.75, 0.95), "margin")
    return Explanation(told, [*fitted.picture(look), levels])


def in_sklearn(params: LogisticParams, fitted: Fitted) -> str:
    model = call("LogisticRegression", keyword("C", params.C), "solver='newton-cholesky'", "tol=1e-8")
    return scaled(model, fitted.problem, standardize=params.standardize)


ENTRY = Entry(
    "logistic",
    "Logistic regression",
    "Straight borders, with a probability that grows with the distance from them.",
    {
        "classification": Variant(
            LogisticParams,
            FittedLogistic,
            (Topic("probabilities", "Probabilities", explain_probabilities),),
            sklearn=in_sklearn,
            progress=("log_loss", "Log loss"),
            needs_two_classes=True,
        )
    },
    sklearn_imports=["linear_model.LogisticRegression"],
)
