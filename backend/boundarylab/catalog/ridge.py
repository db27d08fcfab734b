"""Ridge regression's catalog entry."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.ridge import ridge
from boundarylab.algorithms.run import Clock, Stop
from boundarylab.catalog import blocks
from boundarylab.catalog.entry import Entry, Place, Variant
from boundarylab.catalog.linear.coefficients import (
    PATH_NOTE,
    alphas_to_chart,
    beside_least_squares,
    coefficient_bars,
    path_chart,
)
from boundarylab.catalog.linear.curve import FIGURES, FittedCurve, degree_setting
from boundarylab.catalog.linear.residuals import RESIDUALS
from boundarylab.catalog.linear.sklearn import IMPORTS, least_squares, on_powers
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.catalog.params import Params, setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import number


class RidgeParams(Params):
    alpha: float = setting(
        1.0, "α", "The strength of the penalty. A larger α shrinks the coefficients, and makes the curve smoother.",
        place="panel", start=0.1, slider=(1e-6, 1e4), log=True, ge=0, le=1e32,
    )  # fmt: skip
    degree: int = degree_setting(start=9, place="main")


class FittedRidge(FittedCurve):
    code = (ridge,)
    stop = Stop(True, "A formula gives the best coefficients at once.")

    def __init__(self, problem: Problem, params: RidgeParams, clock: Clock) -> None:
        super().__init__(problem, params.degree)
        self.alpha = params.alpha
        self._w = self.without_rounding(self.path(np.array([self.alpha]))[0])

    def path(self, alphas: Floats) -> Floats:
        return ridge(self.powers.Z, self.centred, alphas)

    def w(self, step: int) -> Floats:
        return self._w

    def steps(self) -> list[Json]:
        error = self.squared_error(0)
        squares = float(self._w @ self._w)
        parts = f"Squared errors {number(error)} + α {number(self.alpha)} × squared coefficients {number(squares)}"
        caption = f"{parts} = {number(error + self.alpha * squares)}. No other coefficients make that smaller."
        return [{"title": "Solve", "caption": caption}]


def explain_path(fitted: FittedRidge, look: Look) -> Explanation:
    alphas = alphas_to_chart(1e-3, 30 * len(fitted.centred), fitted.alpha, per_decade=5)
    told = [
        blocks.text("Ridge's penalty, α Σ w², shrinks the coefficients, but sets none to 0.", lead=True),
        coefficient_bars(fitted, look.step),
        path_chart(alphas, fitted.path(alphas), fitted.alpha),
        blocks.text(PATH_NOTE),
    ]
    return Explanation(told, beside_least_squares(fitted, look))


def in_sklearn(params: RidgeParams, fitted: FittedRidge) -> str:
    return on_powers(f"Ridge(alpha={params.alpha!r}, solver='svd')", fitted) if params.alpha else least_squares(fitted)


ENTRY = Entry(
    "ridge",
    "Ridge regression",
    "A polynomial that pays for large coefficients, and so stays smooth.",
    {
        "regression": Variant(
            RidgeParams,
            FittedRidge,
            (Topic("coefficients", "Coefficients", explain_path), RESIDUALS),
            sklearn=in_sklearn,
            figures=FIGURES,
        )
    },
    sklearn_imports=["linear_model.Ridge", *IMPORTS],
    place=Place(parametric=True, complexity=2),
)
