"""The topic "Margin": the anatomy of one two-class machine."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.svm.kernels import Linear
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.svm.anatomy import Anatomy
from boundarylab.catalog.svm.classes import about_one_machine, machine_picker
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.svm.fitted import sample_of
from boundarylab.catalog.topic import Index
from boundarylab.catalog.words import number, pair

# In shares of the view: where a label may stand, and about how far it reaches from there.
_LABEL_SPOTS = np.mgrid[0.22:0.79:0.14, 0.06:0.95:0.11].reshape(2, -1).T
_LABEL_REACH = np.array([0.18, 0.04])


def explain_margin(fitted: FittedClassifier, look: Look, *, member: Index | None = None) -> Explanation:
    member = fitted.member(member)
    parts = Anatomy.of(fitted, member, look.step)
    width = fitted.margin_width(parts.machine)
    picture = fitted.alone(member, look.view, look.step, band=True)
    figures = {"Width 2/|w|": "unbounded" if width is None else number(width)} | parts.counts("Violators")

    if isinstance(fitted.kernel, Linear):
        w, b = fitted.line(fitted.kernel, parts.machine)
        figures |= {"w": pair(number(w[0]), number(w[1])), "b": number(b, 4)}
        note = "The arrow is the direction of w: across the boundary at a right angle, if the axes have one scale. "
        note += "A line shows each violator's slack."
        if fitted.params.standardize:
            note += " It minimises |w| on standardised axes, but w, b and the width are given in the data's units."
        if width is not None:
            picture += _straight_margin(parts, w, b, look.view)
    else:
        note = "The width is measured in the kernel's space φ, where the band is flat. Here it bends."
        if width is not None:
            picture += _crossing(fitted, parts, look.view, f"width {number(width)} in φ")

    told = [
        *machine_picker(fitted, member),
        blocks.text(_lead(fitted, member), lead=True),
        blocks.formula(_primal(fitted, member)),
        blocks.facts(figures),
        blocks.text("y is +1 for {} and −1 for {}. ".format(*fitted.names(member)) + note),
        parts.table(_role),
    ]
    return about_one_machine(fitted, look, member, told, picture + parts.rings(look.view))


def _lead(fitted: FittedClassifier, member: int) -> str:
    if fitted.notice and member in fitted.inseparable:
        return fitted.notice
    if fitted.params.hard_margin:
        return "The widest empty band between the classes: only the ringed points on its edges hold it."
    return "The widest band between the classes: ringed points hold it, and violators pay C for their slack."


def _primal(fitted: FittedClassifier, member: int) -> str:
    x = "xᵢ" if isinstance(fitted.kernel, Linear) else "φ(xᵢ)"
    if fitted.params.hard_margin and member not in fitted.inseparable:
        return f"minimise  ½|w|²   where  yᵢ (w·{x} + b) ≥ 1"
    return f"minimise  ½|w|² + C Σ ξᵢ   where  yᵢ (w·{x} + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0"


def _role(slack: float) -> str:
    if not slack:
        return "on the margin"
    return "inside it" if slack <= 1 else "on the wrong side"


def _straight_margin(parts: Anatomy, w: Floats, b: float, view: View) -> list[Mark]:
    """Each violator's slack, the width, the vector w, and the constraint that holds on each side."""
    width = 2 / float(np.hypot(*w))
    across = w * (width / 2) ** 2  # Moving by this raises f by 1.
    violators = parts.drawn_violators()
    starts = parts.places[violators]
    ends = starts + np.outer(np.sign(parts.machine.dual_coef[violators]) * parts.slack[violators], across)

    # Positions are chosen as the eye sees them, in shares of the view.
    size = view.high - view.low
    normal = w * size / np.hypot(*(w * size))
    centre = (view.low + view.high) / 2
    middle = centre - (w @ centre + b) / np.hypot(*(w * size)) * normal * size
    along = normal[::-1] * [1, -1] * size
    aside = _emptiest(parts, view, middle + np.outer([0.2, -0.2, 0.3, -0.3, 0.4, -0.4], along))
    picture = [
        marks.lines(view, marks.segments(starts, ends), "slack"),
        *_ruler(parts, view, aside - across, aside + across, f"width {number(width)}"),
        marks.arrow(view, middle, middle + 0.22 * across / np.hypot(*(across / size)), "w"),
    ]
    spots = view.low + size * _LABEL_SPOTS
    for y, constraint in ((1, "y = +1:  w·x + b ≥ 1"), (-1, "y = −1:  w·x + b ≤ −1")):
        clearance = y * (spots @ w + b) - np.abs(w * size) @ _LABEL_REACH
        if (clearance > 1).any():
            nearest_first = np.argsort(clearance)[-np.count_nonzero(clearance > 1) :]
            picture.append(marks.label(view, _emptiest(parts, view, spots[nearest_first]), constraint))
    return picture


def _emptiest(parts: Anatomy, view: View, spots: Floats) -> Floats:
    """The first of these spots where a label covers fewest points, and stays in view."""
    points = parts.fitted.inputs[fair_sample(len(parts.fitted.inputs), 500)]
    at = view.fractions(spots)
    covered = (np.abs(at[:, None] - view.fractions(points)) < _LABEL_REACH).all(axis=2).sum(axis=1)
    cut_off = (np.abs(at - 0.5) > 0.5 - _LABEL_REACH).any(axis=1)
    return np.asarray(spots[np.lexsort((covered, cut_off))[0]])


def _crossing(fitted: FittedClassifier, parts: Anatomy, view: View, text: str) -> list[Mark]:
    """The shortest way across a bent band, from a support vector on one edge to the other edge."""
    edge = sample_of(np.flatnonzero(parts.slack == 0), 50)
    coarse = view.at(96)
    values = fitted.kernel.grid(parts.machine, coarse.xs, coarse.ys).ravel()
    for side in (1, -1):
        starts = parts.places[edge[parts.machine.dual_coef[edge] * side > 0]]
        beyond = coarse.pixels()[values * side <= -1]
        if len(starts) and len(beyond):
            apart = np.linalg.norm(coarse.fractions(beyond) - np.clip(coarse.fractions(starts), -9, 9)[:, None], axis=2)
            start, end = np.unravel_index(apart.argmin(), apart.shape)
            reached = _where_it_leaves(fitted, parts.machine, starts[start], beyond[end], side)
            return _ruler(parts, view, starts[start], reached, text)
    return []


def _where_it_leaves(fitted: FittedClassifier, machine: Machine, start: Floats, end: Floats, side: int) -> Floats:
    path = np.linspace(start, end, 100)
    beyond = fitted.kernel.values([machine], path)[0] * side <= -1
    return np.asarray(path[beyond.argmax()] if beyond.any() else end)


def _ruler(parts: Anatomy, view: View, start: Floats, end: Floats, text: str) -> list[Mark]:
    """Its label stands beside it, since it would hide a short one."""
    beside = (start + end) / 2 + (view.high - view.low) * np.array([[0, 0.06], [0, -0.06], [0.14, 0], [-0.14, 0]])
    label = marks.label(view, _emptiest(parts, view, beside), text)
    return [marks.lines(view, np.array([start, end]), "accent"), label]
