"""The topic "Tube": which points shape a regression's curve."""

import numpy as np

from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.svm.anatomy import Anatomy
from boundarylab.catalog.svm.regressor import FittedRegressor
from boundarylab.catalog.words import number


def explain_tube(fitted: FittedRegressor, look: Look) -> Explanation:
    parts = Anatomy.of(fitted, 0, look.step)
    outside = parts.drawn_violators()
    starts = parts.places[outside]
    ends = starts - np.outer(np.sign(parts.machine.dual_coef[outside]) * parts.slack[outside], [0, 1])
    slack = marks.lines(look.view, marks.segments(starts, ends), "slack")

    ignored = len(fitted.inputs) - len(parts.slack)
    figures = {"Tube": f"±{number(fitted.tube)}", "Ignored": f"{ignored:,}"} | parts.counts("Outside")
    note = "A point outside has α = C however far out it is, so an outlier cannot drag the curve."
    if fitted.tube != fitted.epsilon:
        note += " The setting ε is in standard deviations of y, but the tube and the slack are given in y's own units."
    told = [
        blocks.text("Points inside the tube cost nothing, so only the ringed ones shape the curve.", lead=True),
        blocks.formula("minimise  ½|w|² + C Σ ξᵢ   where  |yᵢ − f(xᵢ)| ≤ ε + ξᵢ,  ξᵢ ≥ 0"),
        blocks.facts(figures),
        blocks.text(note),
        parts.table(lambda slack: "outside" if slack else "on the edge"),
    ]
    return Explanation(told, [*fitted.curve(look), slack, *parts.rings(look.view)])
