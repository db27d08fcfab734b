"""The topic "Coefficients": their bars, and how a setting changes them."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.polynomial import squared_errors_by_degree
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.linear.curve import HIGHEST_DEGREE, FittedCurve, FittedPolynomial, power_name
from boundarylab.catalog.linear.line import FittedLine
from boundarylab.catalog.model import Explanation, Json, Look

_MOST_ALPHAS = 80
PATH_NOTE = "A click on the chart sets α. The dashed curve on the plot has the same degree, and no penalty."


def coefficient_bars(fitted: FittedCurve, step: int) -> Block:
    """On one scale for all steps. That never falls below the spread of y, so that shrinking shows."""
    reach = max(fitted.spread_y, *(float(np.abs(fitted.w(each)).max()) for each in range(fitted.n_steps)))
    names = [power_name(j) for j in range(fitted.powers.degree)]
    return blocks.bars("Coefficient w of each standardised power", names, fitted.w(step), reach)


def alphas_to_chart(low: float, high: float, current: float, per_decade: int) -> Floats:
    """Round values, evenly spaced in ratio, that span `low`, `high` and the current α; and that α itself."""
    ends = [per_decade * math.log10(alpha) for alpha in (low, high, current) if alpha > 0]
    first = math.floor(min(ends) + 0.2)  # Rounding may have put the current α just outside its own place.
    last = math.ceil(max(ends) - 0.2)
    places = range(last, first - 1, -math.ceil((last - first) / _MOST_ALPHAS))
    alphas = np.array([*(float(f"{10 ** (place / per_decade):.2g}") for place in places), current])
    return np.unique(alphas[alphas > 0])


def path_chart(alphas: Floats, path: Floats, current: float, *more: Json) -> Block:
    """The bars above it are its key."""
    curves = [blocks.series(power_name(j), alphas, w, keyless=True) for j, w in enumerate(path.T)]
    actions = [{"params": {"alpha": alpha}} for alpha in alphas.tolist()]
    return blocks.chart("α", "Coefficients", [*curves, *more], current=current or None, actions=actions, log_x=True)


def beside_least_squares(fitted: FittedCurve, look: Look) -> list[Mark]:
    """The picture, over the dashed curve that the same degree gives with no penalty."""
    free = FittedPolynomial(fitted.problem, fitted.powers.degree)
    return [marks.lines(look.view, free.curve(look, 0), "margin"), *fitted.picture(look)]


def explain_degrees(fitted: FittedLine | FittedPolynomial, look: Look) -> Explanation:
    curve = FittedPolynomial(fitted.problem, 1) if isinstance(fitted, FittedLine) else fitted
    degrees = range(1, HIGHEST_DEGREE + 1)
    rmse = np.sqrt(squared_errors_by_degree(curve.powers.u, fitted.problem.y, HIGHEST_DEGREE) / len(fitted.problem.y))
    errors = blocks.series("Training RMSE", degrees, np.where(rmse > curve.precision, rmse, 0), "dots")
    actions = [{"params": {"degree": degree}} for degree in degrees]
    return Explanation(
        [
            blocks.text(
                "The curve is a weighted sum of powers of x. "
                "Huge coefficients that cancel each other are often a sign of overfitting.",
                lead=True,
            ),
            coefficient_bars(curve, 0),
            blocks.chart("Degree", "Training RMSE", [errors], current=curve.powers.degree, actions=actions),
            blocks.text(
                "A click on the chart sets the degree. The training error never rises, so it cannot choose one. "
                "Compare → Tuning can."
            ),
        ]
    )
