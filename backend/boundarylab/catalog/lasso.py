"""The lasso's catalog entry."""

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.algorithms.lasso import condensed, coordinate_descent, one_pass, path, solve_for_signs
from boundarylab.algorithms.run import Clock, record
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.linear.coefficients import (
    PATH_NOTE,
    alphas_to_chart,
    beside_least_squares,
    coefficient_bars,
    path_chart,
)
from boundarylab.catalog.linear.curve import FIGURES, FittedCurve, degree_setting, power_name
from boundarylab.catalog.linear.residuals import RESIDUALS
from boundarylab.catalog.linear.sklearn import IMPORTS, least_squares, on_powers
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.source import MAY_DIFFER, call, noted
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import count, listed, number

_DIGITS = 4
_MOST_NAMED = 4


class LassoParams(Params):
    alpha: float = setting(
        1.0, "α", "The strength of the penalty, in the units of y. A larger α sets more coefficients to exactly 0.",
        place="panel", start=0.005, slider=(1e-4, 10.0), log=True, y_power=1, ge=0, le=1e32,
    )  # fmt: skip
    degree: int = degree_setting(start=9, place="main")


class FittedLasso(FittedCurve):
    code = (coordinate_descent, one_pass, solve_for_signs)

    def __init__(self, problem: Problem, params: LassoParams, clock: Clock) -> None:
        super().__init__(problem, params.degree)
        self.alpha = params.alpha
        self.Z, self.y = condensed(self.powers.Z, self.centred)
        run = record(coordinate_descent(self.Z, self.y, self.alpha, np.zeros(params.degree)), clock)
        self.history = run.steps
        self.stop = run.stop
        self.n_steps = len(run.steps)

    @property
    def highest_alpha(self) -> float:
        """From here up, every coefficient is 0."""
        return float(np.abs(self.y @ self.Z).max()) / len(self.y)

    def w(self, step: int) -> Floats:
        return self.history[step].w

    def steps(self) -> list[Json]:
        W = np.array([step.w for step in self.history])
        objectives = (np.square(self.y - W @ self.Z.T).mean(axis=1) / 2 + self.alpha * np.abs(W).sum(axis=1)).tolist()
        kept = W != 0
        records: list[Json] = []
        for i, (step, objective) in enumerate(zip(self.history, objectives, strict=True)):
            figure = number(objective, _DIGITS)
            if step.phase == "start":
                title = "Start"
                caption = f"Every coefficient is 0, so the curve is level at the mean. The objective is {figure}."
            else:
                title = f"Pass {step.n_passes}" if step.phase == "pass" else "Solve"
                did = "Each coefficient in turn takes its best value"
                if step.phase == "solve":
                    did = "Passes zigzag slowly here, so solve for the best coefficients with these signs"
                fall = objectives[i - 1] - objective
                change = f"falls by {number(fall, 2)} to" if fall > 1e-12 * objectives[0] else "stays at"
                caption = f"{did}{_comings_and_goings(kept[i - 1], kept[i])}. The objective {change} {figure}."
            records.append(
                {"title": title, "caption": caption, "objective": objective, "n_nonzero": int(kept[i].sum())}
            )
        return records

    def picture(self, look: Look) -> list[Mark]:
        if not (look.stepping and look.step):
            return super().picture(look)
        return [marks.lines(look.view, self.curve(look, look.step - 1), "link"), *super().picture(look)]

    def summary(self, step: int) -> Json:
        return super().summary(step) | {"n_passes": self.history[step].n_passes}

    def size(self, step: int) -> str:
        return count(int(np.count_nonzero(self.w(step))) + 1, "weight")


def _comings_and_goings(before: Bools, after: Bools) -> str:
    parts = []
    for changed, verb, ending in ((after > before, "leave", "leaves"), (after < before, "reach", "reaches")):
        names = [power_name(j) for j in np.flatnonzero(changed).tolist()]
        if names:
            subject = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} of them"
            parts.append(f"{subject} {ending if len(names) == 1 else verb} 0")
    return f": {'; '.join(parts)}" if parts else ""


def explain_path(fitted: FittedLasso, look: Look) -> Explanation:
    highest = fitted.highest_alpha if fitted.highest_alpha > max(fitted.precision, 1e-100) else 1.0
    alphas = alphas_to_chart(highest / 1000, 1.5 * highest, fitted.alpha, per_decade=16)
    found = path(fitted.Z, fitted.y, alphas)
    arrivals = alphas[1:][((found[:-1] != 0) & (found[1:] == 0)).any(axis=1)]
    dots = blocks.series("One reaches 0", arrivals, np.zeros(len(arrivals)), "points", ink=True)
    w = fitted.w(look.step)
    zeros = f"here {np.count_nonzero(w == 0)} of {len(w)}"
    if w.all():
        zeros = "here none, until you choose a larger α on the chart"
    told = [
        blocks.text(f"The lasso's penalty, α Σ |w|, sets coefficients to exactly 0: {zeros}.", lead=True),
        coefficient_bars(fitted, look.step),
        path_chart(alphas, found, fitted.alpha, dots),
        blocks.text(PATH_NOTE),
    ]
    return Explanation(told, beside_least_squares(fitted, look))


def in_sklearn(params: LassoParams, fitted: FittedLasso) -> str:
    if params.alpha == 0:
        return least_squares(fitted)
    alpha = f"alpha={params.alpha!r}"
    kept = fitted.Z[:, fitted.w(fitted.last) != 0]
    # Coordinate descent alone takes about as many passes as the square of this condition number.
    if kept.size and np.linalg.cond(kept) > 1000:
        why = "these powers are too alike for Lasso to converge. LassoLars has the same objective, but may stop early."
        return on_powers(noted(f"{MAY_DIFFER} {why}", call("LassoLars", alpha)), fitted)
    model = call("Lasso", alpha, "precompute=True", "tol=1e-10", "max_iter=10**7")
    return on_powers(model, fitted)


ENTRY = Entry(
    "lasso",
    "Lasso",
    "A polynomial that pays for the size of each coefficient, and so drops the powers that it can do without.",
    {
        "regression": Variant(
            LassoParams,
            FittedLasso,
            (Topic("coefficients", "Coefficients", explain_path), RESIDUALS),
            sklearn=in_sklearn,
            progress=Progress("objective", "Objective", digits=_DIGITS),
            figures=FIGURES,
        )
    },
    sklearn_imports=["linear_model.Lasso", "linear_model.LassoLars", *IMPORTS],
    place=Place(parametric=True, complexity=3),
)
