"""The topics "Bells", which works Bayes' rule at one place, and "Why naive?"."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look, Reasons
from boundarylab.catalog.naive_bayes.fitted import FittedBayes
from boundarylab.catalog.topic import Position
from boundarylab.catalog.words import two_decimals

_CLEAR_CORRELATION = 0.5


def explain_bells(fitted: FittedBayes, look: Look, *, place: tuple[Position, Position] | None = None) -> Explanation:
    """The place is the pin if there is one, or else a handle, which starts amid the classes."""
    drawing = fitted.drawing(look)
    picture = fitted.regions(look)
    if look.probe is None:
        at = np.clip(place or fitted.means(fitted.last).mean(axis=0), look.view.low, look.view.high)
        picture.append(marks.handle(look.view, at, "xy", {"look": {"place": ["$x", "$y"]}}, "The place to ask about"))
    else:
        at = look.probe
    picture += [drawing.guides(at), *drawing.bells(at)]

    products, ranked = fitted.products(at, look.step)
    rows = [blocks.row(product, current=label == ranked[0]) for label, product in enumerate(products)]
    columns = ["Class", "Prior", "× p(x | class)", "× p(y | class)", "= Product", "Posterior"]
    how = "Drag the handle." if look.probe is None else "Move the pin."
    note = "A height is a density, so it can exceed 1. The posterior is a product's share of their sum."
    if any(
        drawing.deviations[: look.step, axis].min(initial=np.inf) < drawing.narrowest(axis) for axis in drawing.axes
    ):
        note += " A very narrow bell is drawn with its top cut off."
    told = [
        blocks.text(f"Multiply a class's prior by the heights of its two bells. The largest wins. {how}", lead=True),
        blocks.table(f"At {fitted.problem.place(at)}", columns, rows),
        *(_chart(fitted, look, axis, at) for axis in fitted.varying),
        blocks.text(note),
    ]
    return Explanation(told, picture, why=lambda asked: Reasons(fitted.reasons(asked, look.step)))


def _chart(fitted: FittedBayes, look: Look, axis: int, at: Floats) -> Block:
    drawing = fitted.drawing(look)
    ceiling = 1 / (drawing.narrowest(axis) * math.sqrt(2 * math.pi))
    curves = []
    for label, name in enumerate(fitted.problem.classes[: look.step + 1]):
        along = np.union1d(drawing.along(label, axis, at), [look.view.low[axis], look.view.high[axis]])
        height = np.minimum(np.exp(fitted.log_densities(axis, along, look.step)[label]), ceiling)
        if label < look.step:
            curves.append(blocks.series(name, along, height, color=label))
        else:
            curves.append(blocks.series("All points, for now", along, height, "dashed", ink=True))
    on = fitted.problem.axes[axis]
    return blocks.chart(on.name, f"p({'xy'[axis]} | class)", curves, current=float(at[axis]), time_x=on.time)


def explain_independence(fitted: FittedBayes, look: Look) -> Explanation:
    problem = fitted.problem
    correlations = fitted.correlations
    x, y = (axis.name for axis in problem.axes)
    rows = [
        blocks.row(
            [name, fitted.bell_in_words(label, 0), fitted.bell_in_words(label, 1), two_decimals(correlations[label])]
        )
        for label, name in enumerate(problem.classes[: fitted.last])
    ]
    # Among n points, chance alone gives a correlation of about 1 / √(n − 1). Any two lie on a line.
    beyond_chance = np.where(np.square(correlations) * (np.bincount(problem.y) - 1) > 4, np.abs(correlations), 0)
    worst = int(beyond_chance.argmax())
    if beyond_chance[worst] >= _CLEAR_CORRELATION:
        verdict = f"Within class {problem.classes[worst]} they clearly go together, and the model cannot see it."
    elif np.abs(correlations).max() >= _CLEAR_CORRELATION:
        verdict = "A class of so few points may be tilted by chance."
    else:
        verdict = "No class is much tilted here. A class can still have a shape that no bell has, such as a ring."
    told = [
        blocks.text(
            f"It assumes that {x} and {y} are independent within a class, so its ellipses never tilt.", lead=True
        ),
        blocks.formula("p(x, y | class) = p(x | class) · p(y | class)"),
        blocks.table(f"Mean ± standard deviation{fitted.smoothed()}", ["Class", x, y, "Correlation"], rows),
        blocks.text(verdict),
        blocks.text(
            "A solid ellipse lies two standard deviations from a class's mean, as the model has it. "
            "The dashed one also follows the class's correlation, which the model takes to be 0."
        ),
    ]
    drawing = fitted.drawing(look)
    picture = [*fitted.regions(look), *drawing.ellipses(), *drawing.tilted_ellipses(correlations)]
    if look.stepping:
        picture += drawing.bells(look.probe)
    return Explanation(told, picture)
