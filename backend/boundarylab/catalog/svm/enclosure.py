"""The topic "Ball": how far each point is from the centre, and where ν puts the radius."""

import numpy as np

from boundarylab.algorithms.svm.kernels import Linear
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import OUTLIER, Explanation, Look
from boundarylab.catalog.svm.anatomy import Anatomy
from boundarylab.catalog.svm.ball import FittedBall, radius
from boundarylab.catalog.svm.fitted import quantiles
from boundarylab.catalog.words import percent

_MOST_CHARTED = 200


def explain_ball(fitted: FittedBall, look: Look) -> Explanation:
    parts = Anatomy.of(fitted, 0, look.step)
    outside = np.count_nonzero(fitted.training_predictions(look.step, look.clock) == OUTLIER)
    lead = f"The smallest ball that leaves at most {percent(fitted.nu)} of the points outside"
    if not isinstance(fitted.kernel, Linear):
        shape = "it is round in the kernel's space, and so can hug the points here"
    else:
        shape = "it is a circle on the standardised axes" if fitted.params.standardize else "here, a true circle"
    figures = {
        "Radius": fitted.length(radius(parts.machine)),
        "Training points outside": f"{outside:,} of {len(fitted.inputs):,}",
        "Support vectors": f"{len(parts.slack):,}",
    }
    told = [blocks.text(f"{lead}: {shape}.", lead=True), blocks.facts(figures), _distances(fitted, look)]
    advice = blocks.text("Points above the dashed line are outliers. A click on the curve sets ν to the share beyond.")
    return Explanation([*told, advice], fitted.outline(look) + parts.rings(look.view))


def _distances(fitted: FittedBall, look: Look) -> Block:
    distances = np.sort(fitted.distances(fitted.inputs, look.step))
    ranks = quantiles(np.arange(len(distances)), _MOST_CHARTED)
    further = 1 - (ranks + 1) / len(distances)
    curves = [
        blocks.series("Distance", ranks + 1, distances[ranks]),
        blocks.series("Radius", [1, len(distances)], [radius(fitted.machines(look.step)[0])] * 2, "dashed"),
    ]
    actions = [{"params": {"nu": max(round(share, 2), 0.01)}} for share in further.tolist()]
    return blocks.chart("Points, nearest first", "Distance from the centre", curves, actions=actions)
