"""The topic "Residuals": what a line or a curve leaves unexplained."""

import numpy as np

from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.linear.curve import FittedCurve, FittedPolynomial
from boundarylab.catalog.linear.line import FittedLine
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.words import number

_MOST_SHOWN = 500


def explain_residuals(fitted: FittedLine | FittedCurve, look: Look) -> Explanation:
    problem = fitted.problem
    if isinstance(fitted, FittedLine):
        residuals = fitted.errors
        facts = {"Line": fitted.equation()}
        claim = "No other line has a smaller sum of their squares."
        advice = "the data has a shape that no line can follow. Raise the degree."
    elif isinstance(fitted, FittedPolynomial):
        residuals = fitted.residuals(look.step)
        facts = {"Degree": str(fitted.powers.degree)}
        claim = "No other polynomial of this degree has a smaller sum of their squares."
        advice = "the degree is too low for the data's shape. If they look like noise, a higher one only chases that."
    else:
        residuals = fitted.residuals(look.step)
        facts = {"Degree": str(fitted.powers.degree)}
        claim = "The penalty accepts larger residuals in return for smaller coefficients."
        advice = "the curve is too stiff for the data's shape. Lower α, or raise the degree."

    shown = fair_sample(len(problem.X), _MOST_SHOWN)
    xy = problem.places[shown]
    on_curve = np.column_stack([xy[:, 0], xy[:, 1] - residuals[shown]])
    dots = blocks.series("Residual", xy[:, 0], residuals[shown], "points")
    told = [
        blocks.text(f"Each upright stroke is a residual. {claim}", lead=True),
        blocks.facts(facts | {"Sum of squared residuals": number(float(residuals @ residuals))}),
        blocks.chart(problem.axes[0].name, "Residual", [dots], time_x=problem.axes[0].time),
        blocks.text(f"If these residuals form a bend or a jump, {advice}"),
    ]
    return Explanation(told, [marks.lines(look.view, marks.segments(xy, on_curve), "slack"), *fitted.picture(look)])


RESIDUALS = Topic("errors", "Residuals", explain_residuals)
