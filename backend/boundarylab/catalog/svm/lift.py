"""The topic "Lift": the kernel trick in three dimensions."""

from dataclasses import replace

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import OUT_OF_TIME
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.lift import Plane, lifted
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.model import Explanation, Look, Reasons
from boundarylab.catalog.svm.classes import about_one_machine, machine_picker
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.fitted import sample_of
from boundarylab.catalog.topic import Index, Name
from boundarylab.catalog.words import count, number, percent

_CHOICES = {"square": "z = x² + y²", "kernel": "This kernel's surface"}
_SHEET_RESOLUTION = 40
_MOST_POINTS = 1000


def explain_lift(
    fitted: FittedClassifier, look: Look, *, member: Index | None = None, choice: Name | None = None
) -> Explanation:
    choice = "kernel" if choice == "kernel" else "square"
    member = fitted.member(member)
    rows = sample_of(fitted.duals[member].rows, _MOST_POINTS)
    # The sheet lies under the points, not the view, so that zooming the plot leaves it alone.
    floor = View.around(fitted.inputs[rows], _SHEET_RESOLUTION)
    shown = (_surface if choice == "kernel" else _bowl)(fitted, look, member, rows, floor)
    choices = [blocks.button(name, {"look": {"choice": key}}, current=key == choice) for key, name in _CHOICES.items()]
    return replace(shown, blocks=[blocks.buttons("Lift by", choices), *machine_picker(fitted, member), *shown.blocks])


def _surface(fitted: FittedClassifier, look: Look, member: int, rows: Ints, floor: View) -> Explanation:
    machine = fitted.machines(look.step)[member]
    sheet = fitted.kernel.grid(machine, floor.xs, floor.ys)
    heights = fitted.kernel.values([machine], fitted.inputs[rows])[0]
    told = [
        blocks.text("Each point rises to this machine's value f, and the boundary is the cut at f = 0.", lead=True),
        blocks.surface("f", floor.xs, floor.ys, sheet, np.zeros_like(sheet), fitted.problem.rows[rows], heights),
        blocks.text("This is the fitted answer as a height, not the kernel's own space."),
    ]
    return about_one_machine(fitted, look, member, told, fitted.alone(member, look.view, look.step))


def _bowl(fitted: FittedClassifier, look: Look, member: int, rows: Ints, floor: View) -> Explanation:
    dual = fitted.duals[member]
    scaling, measured = _axes_of_the_bowl(fitted, floor)
    space = lifted(fitted.inputs[dual.rows], scaling)
    plane = Plane.fit(space, dual, look.clock)
    above = plane.values(space) > 0
    right = float(np.mean(above == (dual.y > 0)))

    bowl = lifted(floor.pixels(), scaling)
    sheet = bowl[:, 2].reshape(floor.resolution, -1)
    flat = plane.heights(bowl).reshape(sheet.shape)
    heights = lifted(fitted.inputs[rows], scaling)[:, 2]
    lead = f"Lifted onto a bowl, {percent(right)} of {count(len(space), 'point')} fall on the right side of a plane."
    plotted = "The plot shows where it cuts the bowl, not your kernel's boundary."
    if above.all() or not above.any():
        plotted = "The plot shows its answer, not your kernel's."
        lead = "Even on a bowl these classes overlap too much: the best plane passes them all on one side."
    told = [
        blocks.text(plane.stop.reason if plane.stop == OUT_OF_TIME else lead, lead=True),
        blocks.surface("x² + y²", floor.xs, floor.ys, sheet, flat, fitted.problem.rows[rows], heights),
        blocks.text(f"The plane is a linear SVM fitted there. {plotted}{measured}"),
    ]

    def on_grid(xs: Floats, ys: Floats) -> Floats:
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return plane.values(lifted(places, scaling)).reshape(len(ys), len(xs))

    def why(place: Floats) -> Reasons:
        point = lifted(place[None], scaling)
        f = float(plane.values(point)[0])
        lines = [f"Lifted, it is at z = {number(point[0, 2])}.", f"By the plane, {fitted.side(member, f)}"]
        return Reasons(lines, answer=fitted.answer(member, f))

    contours = Contours.of_function(look.view, on_grid)
    picture = [
        fitted.regions(member, on_grid(look.view.xs, look.view.ys)),
        marks.lines(look.view, contours.lines(-1, 1), "margin"),
        marks.lines(look.view, contours.lines(0), "boundary"),
    ]
    shown = about_one_machine(fitted, look, member, told, picture)
    return replace(shown, subject="Lifted points" + (f", {shown.subject}" if shown.subject else ""), why=why)


def _axes_of_the_bowl(fitted: FittedClassifier, floor: View) -> tuple[Scaling, str]:
    """Where the bowl's bottom is, and a sentence to say so unless it is at zero. Far from zero it would look flat."""
    if fitted.params.standardize:
        return fitted.scaling, " Here x and y are standardised."
    if ((floor.low <= 0) & (floor.high >= 0)).all():
        return replace(fitted.scaling, centre=np.zeros(2)), ""
    return fitted.scaling, " Here x and y are measured from the points' mean."
