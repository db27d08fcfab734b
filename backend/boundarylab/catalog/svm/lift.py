"""The topic "Lift": the kernel trick in three dimensions."""

from dataclasses import replace

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.lift import Plane, lifted
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.svm.classes import machine_picker
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.fitted import thinned
from boundarylab.catalog.words import count, percent

_CHOICES = {"square": "z = x² + y²", "kernel": "This kernel's surface"}
_SHEET_RESOLUTION = 40
_MOST_POINTS = 1000


def explain_lift(fitted: FittedClassifier, look: Look) -> Explanation:
    choice, member = "kernel" if look.choice == "kernel" else "square", fitted.member(look)
    rows = thinned(fitted.tasks[member].rows, _MOST_POINTS)
    # The sheet lies under the points, not the view, so that zooming the plot leaves it alone.
    floor = View.around(fitted.problem.xy[rows], _SHEET_RESOLUTION)
    told, picture = (_surface if choice == "kernel" else _bowl)(fitted, look, member, rows, floor)
    choices = [blocks.button(name, {"look": {"choice": key}}, current=key == choice) for key, name in _CHOICES.items()]
    controls = [blocks.buttons("Lift by", choices), *machine_picker(fitted, member)]
    return Explanation(controls + told, picture + fitted.others_faded(member))


def _surface(
    fitted: FittedClassifier, look: Look, member: int, rows: Ints, floor: View
) -> tuple[list[Block], list[Mark]]:
    machine = fitted.machines(look.step)[member]
    sheet = fitted.kernel.grid(machine, floor.xs, floor.ys)
    heights = fitted.kernel.values([machine], fitted.problem.xy[rows])[0]
    told = [
        blocks.text("Each point rises to this machine's value f, and the boundary is the cut at f = 0.", lead=True),
        blocks.surface("f", floor.xs, floor.ys, sheet, np.zeros_like(sheet), fitted.problem.rows[rows], heights),
        blocks.text("This is the fitted answer as a height, not the kernel's own space."),
    ]
    return told, fitted.alone(member, look.view, look.step)


def _bowl(fitted: FittedClassifier, look: Look, member: int, rows: Ints, floor: View) -> tuple[list[Block], list[Mark]]:
    problem, demands = fitted.problem, fitted.tasks[member]
    scaling, measured = _axes_of_the_bowl(fitted, floor)
    space = lifted(problem.xy[demands.rows], scaling)
    plane = Plane.fit(space, demands, look.clock)
    right = float(np.mean((plane.values(space) > 0) == (demands.side > 0)))

    bowl, square = lifted(floor.pixels(), scaling), (floor.resolution, floor.resolution)
    sheet, flat = bowl[:, 2].reshape(square), plane.heights(bowl).reshape(square)
    heights = lifted(problem.xy[rows], scaling)[:, 2]
    outcome = f"{percent(right)} of {count(len(space), 'point')}"
    told = [
        blocks.text(f"Lifted onto a bowl, {outcome} fall on the right side of a flat plane.", lead=True),
        blocks.surface("x² + y²", floor.xs, floor.ys, sheet, flat, problem.rows[rows], heights),
        blocks.text(f"The plane is a linear SVM fitted there. The plot shows its circle, not your kernel.{measured}"),
    ]

    def on_grid(xs: Floats, ys: Floats) -> Floats:
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return plane.values(lifted(places, scaling)).reshape(len(ys), len(xs))

    view, contours = look.view, Contours.of_function(look.view, on_grid)
    return told, [
        fitted.regions(member, on_grid(view.xs, view.ys)),
        marks.lines(view, contours.lines(-1, 1), "margin"),
        marks.lines(view, contours.lines(0), "boundary"),
    ]


def _axes_of_the_bowl(fitted: FittedClassifier, floor: View) -> tuple[Scaling, str]:
    """Where the bowl's bottom is, and a sentence to say so unless it is at zero. Far from zero it would look flat."""
    if fitted.params.standardize:
        return fitted.scaling, " Here x and y are standardised."
    if ((floor.low <= 0) & (floor.high >= 0)).all():
        return replace(fitted.scaling, centre=np.zeros(2)), ""
    return fitted.scaling, " Here x and y are measured from the points' mean."
