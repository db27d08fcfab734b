"""Linear regression's catalog entry. Ridge and the lasso build on this folder's curves."""

from boundarylab.algorithms.run import Clock
from boundarylab.catalog.entry import Entry, Place, Start, Variant
from boundarylab.catalog.linear.coefficients import explain_degrees
from boundarylab.catalog.linear.curve import FIGURES, FittedPolynomial, degree_setting
from boundarylab.catalog.linear.line import FittedLine
from boundarylab.catalog.linear.residuals import RESIDUALS
from boundarylab.catalog.linear.sklearn import IMPORTS, least_squares
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.params import Params
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.topic import Topic


class LinearParams(Params):
    degree: int = degree_setting(start=1, place="panel")


def fit(problem: Problem, params: LinearParams, clock: Clock) -> Fitted:
    return FittedLine(problem) if params.degree == 1 else FittedPolynomial(problem, params.degree)


def in_sklearn(params: LinearParams, fitted: Fitted) -> str:
    if isinstance(fitted, FittedPolynomial):
        return least_squares(fitted)
    return scaled("LinearRegression()", fitted.problem, standardize=False)


ENTRY = Entry(
    "linear",
    "Linear regression",
    "The straight line, or the polynomial, with the least squared error.",
    {
        "regression": Variant(
            LinearParams,
            fit,
            (RESIDUALS, Topic("coefficients", "Coefficients", explain_degrees)),
            sklearn=in_sklearn,
            figures=FIGURES,
            starts=[Start()],
        )
    },
    sklearn_imports=["linear_model.LinearRegression", *IMPORTS],
    place=Place(parametric=True, complexity=1),
)
