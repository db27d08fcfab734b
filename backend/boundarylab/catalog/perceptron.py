"""The perceptron's catalog entry."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.perceptron import one_pass, perceptron, updates
from boundarylab.algorithms.planes import winner_and_lead, with_ones
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.model import Explanation, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.planes import FittedPlanes
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.sklearn import OTHER_RANDOM_NUMBERS, random_state, scaled
from boundarylab.catalog.source import STAND_IN, call, keyword, noted
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import count, number

_SHADE = 0.6  # The same everywhere: a perceptron has no notion of being sure.
_EARLIER_BOUNDARIES = 6


class PerceptronParams(Params):
    max_iter: int = setting(
        1000, "Passes", "How often it may go through the points before it gives up.",
        place="panel", start=100, slider=(1, 1000), log=True, ge=1, le=100_000,
    )  # fmt: skip
    shuffle: bool = setting(True, "Shuffle", "Visit the points in a random order, not in the order they were drawn.")


class FittedPerceptron(FittedPlanes):
    code = (perceptron, one_pass)

    def __init__(self, problem: Problem, params: PerceptronParams, clock: Clock) -> None:
        super().__init__(problem)
        n = len(problem.X)
        # Sorting by tickets slots a new point in without reshuffling the others.
        self.order = np.argsort(np.random.default_rng(problem.seed).random(n)) if params.shuffle else np.arange(n)
        # Steps of a fixed length would take an age on points far from zero, so it always learns standardised.
        self.X = with_ones(self.scaling.apply(problem.X[self.order]))
        y = problem.y[self.order]
        run = record(perceptron(self.X, y, params.max_iter), clock)
        self.history = list(updates(self.X, y, run.steps))
        self.stop = run.stop
        self.n_steps = len(self.history)

    def weights(self, step: int) -> Floats:
        return self.history[step].weights

    def decision_function(self, X: Floats, step: int) -> Floats:
        return np.asarray(np.diff(self.scores(X, step), axis=0)[0])

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return np.asarray(np.diff(self.pixel_scores(view, step), axis=0)[0])

    def steps(self) -> list[Json]:
        records = []
        for i, step in enumerate(self.history):
            wrong = int(((self.X @ step.weights.T).argmax(axis=1) != self.problem.y[self.order]).sum())
            caption = f"{self._told(i)} That leaves {count(wrong, 'point')} wrong."
            figures = {"n_updates": step.n_updates, "mistakes": wrong}
            records.append({"title": "Update" if i else "Start", "caption": caption} | figures)
        return records

    def _told(self, i: int) -> str:
        step = self.history[i]
        problem = self.problem
        if step.point is None:
            return "Every weight starts at 0, so all classes tie."
        point = self.order[step.point]
        own = problem.classes[problem.y[point]]
        rival = problem.classes[step.rival]
        skipped = step.n_updates - self.history[i - 1].n_updates - 1
        when = f"Pass {step.n_passes:,}" + (f", after {count(skipped, 'more update')}" if skipped else "")
        return (
            f"{when}: {problem.place(problem.X[point])} is {own}, but {rival} scored at least as high. "
            f"Add the point to the weights of {own}, and take it from those of {rival}."
        )

    def picture(self, look: Look) -> list[Mark]:
        picture = regions(look.view, *winner_and_lead(self.pixel_scores(look.view, look.step)), _SHADE)
        point = self.history[look.step].point
        if look.stepping and point is not None:
            ring = marks.rings(look.view, self.problem.X[self.order[[point]]], "accent")
            picture += [self.boundary(look, look.step - 1), ring]
        return picture

    def boundary(self, look: Look, step: int) -> Mark:
        """The boundaries of an earlier step, faintly. They are straight, so a coarse grid finds them."""
        coarse = look.view.at(min(look.view.resolution, 96))
        return marks.lines(
            look.view, smooth_borders(coarse, *winner_and_lead(self.pixel_scores(coarse, step))), "faint"
        )

    def summary(self, step: int) -> Json:
        figures = super().summary(step) | {"n_updates": self.history[step].n_updates}
        failed = not self.stop.converged and self.stop != OUT_OF_TIME
        return figures | {"notice": self.stop.reason} if failed else figures

    def why(self, place: Floats, look: Look) -> Reasons:
        classes = self.problem.classes
        scores = self.told_scores(place, look.step)
        if self.binary:
            lines = [f"w·x + b = {number(scores[0])}.", f"Above 0 it answers {classes[1]}, and otherwise {classes[0]}."]
        else:
            ranked = np.argsort(np.negative(scores), kind="stable")
            lines = [*(f"{classes[k]} scores {number(scores[k])}." for k in ranked), "The highest score wins."]
        return Reasons([*lines, "The size of a score is no probability."])


def explain_updates(fitted: FittedPerceptron, look: Look) -> Explanation:
    step = fitted.history[look.step]
    told = [
        blocks.text("Only mistakes move the boundary. The faint lines show where it lay just before.", lead=True),
        blocks.text(fitted.stop.reason),
        blocks.facts({"Updates": f"{step.n_updates:,}", "Latest in pass": f"{step.n_passes:,}"}),
        blocks.buttons("", [blocks.button("▶ Watch the updates", {"step": 0, "play": True})]),
        fitted.weights_table(look.step),
    ]
    earlier = [fitted.boundary(look, i) for i in range(max(look.step - _EARLIER_BOUNDARIES, 1), look.step)]
    return Explanation(told, fitted.picture(look) + earlier)


def in_sklearn(params: PerceptronParams, fitted: Fitted) -> str:
    shuffled = random_state(fitted.problem, f"{OTHER_RANDOM_NUMBERS} It also shuffles anew for each pass.")
    order = shuffled if params.shuffle else "shuffle=False"
    model = call("Perceptron", keyword("max_iter", params.max_iter), "tol=None", order)
    if len(fitted.problem.classes) > 2:
        model = noted(
            f"{STAND_IN} scikit-learn trains each class against the rest. "
            "Boundary Lab trains all together, each point against its strongest rival.",
            model,
        )
    return scaled(model, fitted.problem, standardize=True)


ENTRY = Entry(
    "perceptron",
    "Perceptron",
    "A straight boundary that tilts after each mistake, and stops at any line that separates the classes.",
    {
        "classification": Variant(
            PerceptronParams,
            FittedPerceptron,
            (Topic("updates", "Updates", explain_updates),),
            sklearn=in_sklearn,
            figures={"n_updates": "updates"},
            progress=Progress("mistakes", "Points wrong"),
            random=True,
            needs_two_classes=True,
        )
    },
    sklearn_imports=["linear_model.Perceptron"],
    place=Place(parametric=True, complexity=1),
)
